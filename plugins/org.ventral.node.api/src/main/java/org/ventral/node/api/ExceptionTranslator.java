package org.ventral.node.api;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.ventral.core.HeapLimit;
import org.ventral.core.InputException;

/** Translates the I/O, linkage and memory errors that any node can raise into messages for the user. */
public final class ExceptionTranslator {
    private ExceptionTranslator() {}

    /**
     * Returns a {@code CancellationException} or an {@link InputException}. Any other result indicates a bug in
     * Ventral.
     */
    public static RuntimeException translate(Throwable failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            if (cause instanceof InputException || cause instanceof CancellationException) {
                return (RuntimeException) cause;
            } else if (cause instanceof IOException io) {
                return new InputException(formatMessage(io), failure);
            } else if (cause instanceof InvalidPathException path) {
                return new InputException(
                        "'" + path.getInput() + "' is not a valid path on this system (" + path.getReason() + ").",
                        failure);
            } else if (cause instanceof UnsatisfiedLinkError) {
                return new InputException(
                        "Ventral's native libraries are missing or do not load on " + System.getProperty("os.name")
                                + " (" + System.getProperty("os.arch") + "). Install a build of Ventral for this"
                                + " platform: there are builds for 64-bit Linux and Windows on x86, and for macOS.",
                        failure);
            } else if (cause instanceof OutOfMemoryError) {
                return new InputException(HeapLimit.describeExhaustion(), failure);
            }
        }
        return failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    }

    private static String formatMessage(IOException failure) {
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist.";
        } else if (failure instanceof AccessDeniedException denied) {
            return "No permission to use " + denied.getFile() + ". Change its permissions, or choose another path.";
        } else if (failure instanceof FileAlreadyExistsException existing) {
            return "The file " + existing.getFile() + " already exists. Move it, or choose another path.";
        } else if (failure instanceof FileSystemException fileSystemError && fileSystemError.getReason() != null) {
            return "Cannot use " + fileSystemError.getFile() + " (" + fileSystemError.getReason()
                    + "). Correct that, or choose another path.";
        }
        String reason = failure.getMessage() != null ? failure.getMessage() : "unexpected end of file";
        return "A file could not be read or written: " + reason + ".";
    }
}
