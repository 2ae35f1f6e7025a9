package org.ventral.runner;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.ventral.core.TestData;
import org.ventral.runner.host.Console;

/** Runs {@code ventral} commands in this JVM, on editable copies of the examples. */
final class TestCommandLine {
    static final Path EXAMPLES = TestData.getRepositoryPath("example-workflows");

    /** Standard output and standard error are those of this one command. */
    record Result(int exitCode, String out, String err) {}

    private final Path directory;

    TestCommandLine(Path directory) {
        this.directory = directory;
    }

    /** A sweep starts its child processes with {@code directory/ventral}. */
    Result execute(Object... arguments) throws IOException {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(new PrintWriter(out), new PrintWriter(err), false, () -> false);
        int exitCode = new Ventral(directory.resolve("ventral"), Files.createTempDirectory(directory, "tmp"), console)
                .execute(Stream.of(arguments).map(Object::toString).toList(), new PrintWriter(out));
        return new Result(exitCode, out.toString(), err.toString());
    }

    Path copyExample(String name) throws IOException {
        Path copy = directory.resolve(name);
        FileUtils.copyDirectory(EXAMPLES.resolve(name).toFile(), copy.toFile());
        return copy;
    }

    Path writeScript(String name, String body) throws IOException {
        Path script = Files.writeString(directory.resolve(name), "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    }

    static void replaceFirst(Path file, String regex, String replacement) throws IOException {
        String before = Files.readString(file);
        String after = before.replaceFirst(regex, replacement);
        if (after.equals(before)) {
            throw new AssertionError(file + " has no match for " + regex);
        }
        Files.writeString(file, after);
    }
}
