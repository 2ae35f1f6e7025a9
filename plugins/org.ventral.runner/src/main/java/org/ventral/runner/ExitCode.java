package org.ventral.runner;

import java.io.IOException;
import org.ventral.core.InputException;
import org.ventral.node.api.ExceptionTranslator;

/** The exit codes, which are those of KNIME's batch application. */
enum ExitCode {
    SUCCESS(0),
    BAD_ARGUMENTS(2),
    LOAD_FAILED(3),
    NODE_FAILED(4);

    /** A stage of a command. */
    interface CommandStage<T> {
        T run() throws IOException;
    }

    /** Terminates the command with an exit code and a message. */
    static final class ExitException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final ExitCode exitCode;

        ExitException(ExitCode exitCode, InputException cause) {
            super(cause.getMessage(), cause);
            this.exitCode = exitCode;
        }
    }

    final int value;

    ExitCode(int value) {
        this.value = value;
    }

    /** Returns the result of {@code stage}. If it fails on invalid input, the command exits with this code. */
    <T> T runOrExit(CommandStage<T> stage) {
        try {
            return stage.run();
        } catch (ExitException exitException) {
            throw exitException;
        } catch (IOException | RuntimeException e) {
            RuntimeException translated = ExceptionTranslator.translate(e);
            throw translated instanceof InputException error ? new ExitException(this, error) : translated;
        }
    }

    ExitException createException(String message) {
        return new ExitException(this, new InputException(message));
    }
}
