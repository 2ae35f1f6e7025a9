package org.ventral.nodes.model;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.ventral.core.RgbImage;
import org.ventral.core.TestData;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.pretrained.PretrainedReader;
import org.ventral.model.pretrained.RepositoryFiles;

/** The repositories that {@code generate_pretrained_fixtures.py} saves. */
final class PretrainedFixtures {
    static final Path ROOT = TestData.getRepositoryPath("plugins/org.ventral.nodes/src/test/resources/pretrained");

    private PretrainedFixtures() {}

    static Path copyRepository(String name, Path parent) throws IOException {
        Path copy = Files.createDirectories(parent.resolve(name));
        PathUtils.copyDirectory(ROOT.resolve(name), copy);
        return copy;
    }

    static void editJson(Path file, Consumer<JsonObject> edit) throws IOException {
        JsonObject json = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
        edit.accept(json);
        Files.writeString(file, json.toString());
    }

    static NetworkModel readNetwork(Path directory, boolean cropsCenter) throws IOException {
        return new PretrainedReader(RepositoryFiles.ofDirectory(directory), cropsCenter)
                .readNetwork(new ModelDescription("model", null, Map.of()));
    }

    /** The generator has the same formula. */
    static RgbImage createImage() {
        RgbImage image = RgbImage.createBlack(61, 47);
        for (int i = 0; i < image.rgb().length; i++) {
            int x = i / 3 % image.width();
            int y = i / 3 / image.width();
            image.rgb()[i] = (byte) (3 * x * x + 17 * y + 5 * x * y + 71 * (i % 3));
        }
        return image;
    }

    static Map<String, float[]> computeActivations(Model model, String backend, List<String> layers, RgbImage image)
            throws IOException {
        Map<String, float[]> activations = new ConcurrentHashMap<>();
        try (InferenceSession session = model.getVersions()
                .getLast()
                .sessionFactory()
                .openSession(new BackendSelector(Backends.getInstalled(), backend), layers)) {
            session.run(
                    1, index -> image, (index, layer, output) -> activations.put(layers.get(layer), output.values()));
        }
        return activations;
    }
}
