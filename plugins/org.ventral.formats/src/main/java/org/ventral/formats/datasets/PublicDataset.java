package org.ventral.formats.datasets;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.recordings.Experiment;
import org.ventral.formats.recordings.RecordingsRequest;

/** A published dataset that users select by name, with its authors' parameters for reading and scoring. */
public record PublicDataset(String name, List<String> regions, List<RemoteFile> files, String citation, Loader loader) {
    /** Opens the dataset's files, given in the order of {@link PublicDataset#files}. */
    public interface Loader {
        Experiment open(List<Path> files, RecordingsRequest request, OpenFiles openFiles) throws IOException;
    }

    /** The datasets in a list such as {@code a,b}. Empty if {@code text} names none, in which case it is a path. */
    public static List<PublicDataset> parseNames(String text, List<PublicDataset> datasets) {
        List<String> names = Arrays.stream(text.split("[,;]"))
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        List<PublicDataset> matches = names.stream()
                .flatMap(name -> datasets.stream().filter(dataset -> dataset.name.equals(name)))
                .toList();
        if (!matches.isEmpty() && matches.size() < names.size()) {
            throw new InputException("'" + text + "' is not a list of public datasets. Choose from "
                    + NameStrings.formatList(
                            datasets.stream().map(PublicDataset::name).toList()) + ".");
        }
        return matches;
    }

    public boolean hasAnyRegion(List<String> requestedRegions) {
        return requestedRegions.isEmpty() || !filterRegions(requestedRegions).isEmpty();
    }

    /** Downloads missing files, and returns each file's SHA-1 by name. An error lists all missing files. */
    public Map<String, String> fetchFiles(DownloadCache cache, Progress progress) throws IOException {
        Map<String, String> hashes = new LinkedHashMap<>();
        for (int i = 0; i < files.size(); i++) {
            RemoteFile file = files.get(i);
            try {
                hashes.put(
                        file.name(),
                        cache.fetchFile(
                                file, progress.createSubrange(i / (double) files.size(), (i + 1.0) / files.size())));
            } catch (InputException e) {
                String otherMissingFiles = files.stream()
                        .skip(i + 1L)
                        .filter(other -> !Files.exists(cache.getPath(other)))
                        .map(other -> other.addresses().get(0) + " as " + other.name())
                        .collect(Collectors.joining(", "));
                throw otherMissingFiles.isEmpty()
                        ? e
                        : new InputException(
                                e.getMessage() + " In the same directory, save " + otherMissingFiles + ".", e);
            }
        }
        return hashes;
    }

    /** {@code request} may include regions of other datasets. */
    public Experiment open(DownloadCache cache, RecordingsRequest request, OpenFiles openFiles) throws IOException {
        return loader.open(
                files.stream().map(cache::getPath).toList(),
                request.withRegions(filterRegions(request.regions())),
                openFiles);
    }

    private List<String> filterRegions(List<String> requestedRegions) {
        return requestedRegions.stream()
                .filter(region -> regions.stream().anyMatch(region::equalsIgnoreCase))
                .toList();
    }
}
