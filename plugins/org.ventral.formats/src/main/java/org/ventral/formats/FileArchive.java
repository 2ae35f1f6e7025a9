package org.ventral.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ChecksumInputStream;
import org.ventral.core.InputException;

/**
 * Lists the files in a directory or a zip archive. Archives are never extracted, so an entry name cannot cause a write
 * to disk.
 */
public final class FileArchive {
    /**
     * A file that any thread may open.
     *
     * @param path relative to the root of the directory or archive, with forward slashes
     * @param content for a zip entry, the stream throws at its last byte if the CRC does not match
     */
    public record Member(String path, long size, IOSupplier<InputStream> content) {
        public static Member of(String path, Path file, long size) {
            return new Member(
                    NameStrings.normalizeUnicode(path.replace('\\', '/')), size, () -> Files.newInputStream(file));
        }

        /** Whether this is a hidden file, or metadata of an operating system or editor. */
        public boolean isSystemFile() {
            String rootedPath = "/" + path.replaceFirst("^(\\./)+", "");
            return rootedPath.contains("/.")
                    || rootedPath.contains("/__MACOSX/")
                    || rootedPath.contains("/@eaDir/")
                    || List.of("thumbs_db", "desktop_ini")
                            .contains(NameStrings.toKey(NameStrings.getLastSegment(path)));
        }
    }

    public static final int MAX_DIRECTORY_DEPTH = 32;

    private FileArchive() {}

    /** Follows symbolic links, from which datasets are often assembled. */
    public static List<Member> listDirectory(Path directory) throws IOException {
        List<Member> members = new ArrayList<>();
        Files.walkFileTree(
                directory, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DIRECTORY_DEPTH, new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                        if (!attributes.isOther()) {
                            members.add(Member.of(directory.relativize(file).toString(), file, attributes.size()));
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                        // A link to an ancestor directory leads only to files that are already listed.
                        return failure instanceof FileSystemLoopException
                                ? FileVisitResult.CONTINUE
                                : super.visitFileFailed(file, failure);
                    }
                });
        return members;
    }

    public static List<Member> listZip(Path file, OpenFiles openFiles) throws IOException {
        ZipFile zip;
        SeekableByteChannel channel = openFiles.register(Files.newByteChannel(file));
        try {
            zip = openFiles.register(new ZipFile(channel));
        } catch (IOException | RuntimeException e) {
            throw new InputException(
                    NameStrings.getFileName(file)
                            + " is corrupt, truncated or not a zip archive. Copy or download it again.",
                    e);
        }
        List<Member> members = new ArrayList<>();
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            if (entry.getGeneralPurposeBit().usesEncryption()) {
                throw new InputException(
                        NameStrings.getFileName(file) + " is protected by a password. Extract it first.");
            } else if (!entry.isDirectory()) {
                String path = NameStrings.normalizeUnicode(entry.getName().replace('\\', '/'));
                members.add(new Member(path, entry.getSize(), () -> openVerified(zip, entry)));
            }
        }
        ReadLimits.checkCompressionRatio(
                NameStrings.getFileName(file),
                Files.size(file),
                members.stream().mapToDouble(Member::size).sum());
        return members;
    }

    private static InputStream openVerified(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        if (entry.getMethod() > ZipArchiveEntry.DEFLATED + 1) {
            throw new InputException(
                    NameStrings.abbreviate(entry.getName()) + " uses the unsupported zip compression method "
                            + ZipMethod.getMethodByCode(entry.getMethod()) + " (" + entry.getMethod()
                            + "). Extract the archive, or create it with Deflate compression.");
        }
        return ChecksumInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .setCountThreshold(entry.getSize())
                .get();
    }
}
