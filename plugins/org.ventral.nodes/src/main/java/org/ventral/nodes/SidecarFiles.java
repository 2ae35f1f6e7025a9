package org.ventral.nodes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ventral.backend.onnx.OnnxFormat;
import org.ventral.doom.vizdoom.ScenarioFile;
import org.ventral.formats.nifti.BidsRuns;
import org.ventral.formats.stimuli.StimulusSet;

/** The files that a reader may open beside the one that its setting names. Each format states its own rule. */
public final class SidecarFiles {
    private SidecarFiles() {}

    /**
     * Returns paths of files and directories, which need not exist.
     *
     * @param isImageSet whether the setting takes a set of images
     */
    public static List<Path> listPaths(Path file, boolean isImageSet) throws IOException {
        List<Path> paths = new ArrayList<>(OnnxFormat.listDataFiles(file));
        paths.addAll(ScenarioFile.listReferencedFiles(file));
        paths.addAll(BidsRuns.listSidecarPaths(file));
        if (isImageSet) {
            paths.addAll(StimulusSet.listSidecarPaths(file));
        }
        return paths;
    }
}
