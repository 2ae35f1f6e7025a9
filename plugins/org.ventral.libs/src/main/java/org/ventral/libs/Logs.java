package org.ventral.libs;

import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** Forwards the log messages of Ventral and its libraries from this bundle's private SLF4J to the host. */
public final class Logs implements SLF4JServiceProvider {
    /** The host's log. */
    public interface Sink {
        void log(Level level, String source, String message, @Nullable Throwable cause);
    }

    private static volatile Sink sink = (level, source, message, cause) -> {};

    /** Forwards subsequent messages of level INFO and above to {@code hostSink}. */
    public static void setSink(Sink hostSink) {
        sink = hostSink;
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return ForwardingLogger::new;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return new BasicMarkerFactory();
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {}

    private static final class ForwardingLogger extends LegacyAbstractLogger {
        private static final long serialVersionUID = 1L;

        ForwardingLogger(String name) {
            this.name = name;
        }

        @Override
        public boolean isTraceEnabled() {
            return false;
        }

        @Override
        public boolean isDebugEnabled() {
            return false;
        }

        @Override
        public boolean isInfoEnabled() {
            return true;
        }

        @Override
        public boolean isWarnEnabled() {
            return true;
        }

        @Override
        public boolean isErrorEnabled() {
            return true;
        }

        @Override
        protected @Nullable String getFullyQualifiedCallerName() {
            return null;
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level, Marker marker, String pattern, Object[] arguments, Throwable cause) {
            sink.log(level, name, MessageFormatter.basicArrayFormat(pattern, arguments), cause);
        }
    }
}
