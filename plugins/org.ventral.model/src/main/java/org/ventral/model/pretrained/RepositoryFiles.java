package org.ventral.model.pretrained;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The files of a model repository. */
public interface RepositoryFiles {
    /** Returns the local path of the file {@code name}, and may download it first. Empty if there is no such file. */
    Optional<Path> findFile(String name) throws IOException;

    static RepositoryFiles ofDirectory(Path directory) {
        return name -> Optional.of(directory.resolve(name)).filter(Files::isRegularFile);
    }
}
