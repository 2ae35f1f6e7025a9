package org.ventral.nodes.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.backend.onnx.OnnxExport;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.formats.hub.HubEnvironment;
import org.ventral.formats.hub.HubReference;
import org.ventral.formats.hub.HubSnapshot;
import org.ventral.model.Model;
import org.ventral.model.NetworkModel;
import org.ventral.node.api.Location;

class HubDownloadTest {
    private static final Path RESNET = PretrainedFixtures.ROOT.resolve("timm-resnet18");
    private static final Path SHARDED_VIT = PretrainedFixtures.ROOT.resolve("transformers-vit");
    private static final String TOKEN = "hf_testSecret";

    private final Map<String, String> variables = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> progressMessages = new ArrayList<>();

    @TempDir
    Path directory;

    @AutoClose
    private LoopbackHub hub;

    private Path cache;
    private String commit;

    @BeforeEach
    void publishRepository() throws IOException {
        hub = new LoopbackHub();
        commit = hub.publishDirectory("main", RESNET);
        variables.put("HF_HOME", directory.resolve("home").toString());
        variables.put("HF_ENDPOINT", hub.getEndpoint() + "/");
        cache = directory.resolve("home/hub/models--lab--net");
    }

    @Test
    void downloadsOnlyRequiredFilesIntoCacheLayout() throws IOException {
        Model model = readModel("hf:lab/net");

        assertThat(model.description().name()).isEqualTo("net");
        assertThat(ModelReferences.formatReference(new Location("hf:lab/net"), model))
                .isEqualTo("hf:lab/net@" + commit);
        assertThat(cache.resolve("refs/main")).hasContent(commit);
        Path snapshot = cache.resolve("snapshots/" + commit);
        assertThat(HubSnapshot.listDirectory(snapshot)).containsExactly("config.json", "model.safetensors");
        assertThat(cache.resolve(
                        "blobs/" + DigestUtils.sha256Hex(Files.readAllBytes(RESNET.resolve("model.safetensors")))))
                .hasSameBinaryContentAs(snapshot.resolve("model.safetensors"));
        assertThat(progressMessages).contains("downloading lab/net/model.safetensors, 0 MB");
    }

    @ParameterizedTest
    @CsvSource({"HF_HUB_CACHE, models--lab--net", "XDG_CACHE_HOME, huggingface/hub/models--lab--net"})
    void cacheDirectoryFollowsEnvironment(String variable, String expectedDirectory) throws IOException {
        variables.remove("HF_HOME");
        variables.put("HF_TOKEN", TOKEN);
        variables.put(variable, directory.toString());

        readModel("hf:lab/net");

        assertThat(directory.resolve(expectedDirectory).resolve("refs/main")).hasContent(commit);
    }

    @Test
    void branchFollowsHubAndCachedCommitNeedsNoRequest() throws IOException {
        readModel("hf:lab/net");
        hub.publishDirectory("main", SHARDED_VIT);
        hub.publishDirectory("refs/pr/1", RESNET);

        assertThat(readModel("hf:lab/net").getDefaultLayerNames()).contains("blocks.0");
        assertThat(readModel("hf:lab/net@refs/pr/1").getDefaultLayerNames()).contains("layer1");
        assertThat(hub.requests)
                .filteredOn(request -> request.isStorage() && request.path().endsWith("/model.safetensors"))
                .hasSize(1);
        hub.requests.clear();
        assertThat(readModel("hf:lab/net@" + commit).getDefaultLayerNames()).contains("layer1");
        assertThat(hub.requests).isEmpty();
    }

    @Test
    void offlineModeAndConfigurationSendNoRequest() throws IOException {
        HubReference reference = HubReference.parse("hf:lab/net");
        assertThat(createRepositories().findCachedNetwork(reference)).isEmpty();
        variables.put("HF_HUB_OFFLINE", "1");
        assertThatThrownBy(() -> readModel("hf:lab/net"))
                .hasMessageContainingAll("hf:lab/net", "not in the cache", "HF_HUB_OFFLINE is set");
        assertThat(hub.requests).isEmpty();

        variables.put("HF_HUB_OFFLINE", "0");
        Model online = readModel("hf:lab/net");
        hub.requests.clear();
        assertThat(createRepositories()
                        .findCachedNetwork(reference)
                        .orElseThrow()
                        .getLayerNames())
                .isEqualTo(online.getLayerNames());
        variables.put("HF_HUB_OFFLINE", "true");
        assertThat(readModel("hf:lab/net").description()).isEqualTo(online.description());
        assertThat(hub.requests).isEmpty();
        assertThat(warnings).isEmpty();
    }

    @Test
    void unreachableHubFallsBackToCacheWithWarning() throws IOException {
        readModel("hf:lab/net");
        hub.close();

        assertThat(readModel("hf:lab/net").description().facts()).containsEntry("commit", commit);
        assertThat(warnings).singleElement().asString().contains("could not be reached", commit);
    }

    @Test
    void corruptDownloadNeverEntersCacheOrReplacesWorkingRevision() throws IOException {
        readModel("hf:lab/net");
        String newCommit = hub.publishDirectory("main", SHARDED_VIT);
        hub.corruptsWeights = true;

        assertThatThrownBy(() -> readModel("hf:lab/net"))
                .hasMessageContaining("safetensors could not be downloaded (its checksum is wrong)");
        assertThat(HubSnapshot.listDirectory(cache.resolve("snapshots/" + newCommit)))
                .allMatch(name -> name.endsWith(".json"));
        assertThat(cache.resolve("refs/main")).hasContent(commit);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Without links, a snapshot's file does not name its hash")
    void corruptCachedFileIsDownloadedAgain() throws IOException {
        readModel("hf:lab/net");
        Path weights = cache.resolve("snapshots/" + commit + "/model.safetensors");
        byte[] bytes = Files.readAllBytes(weights);
        bytes[bytes.length - 1]++;
        Files.write(weights, bytes);

        variables.put("HF_HUB_OFFLINE", "1");
        assertThatThrownBy(() -> readModel("hf:lab/net"))
                .hasMessageContaining("cached model.safetensors has the wrong checksum");
        variables.remove("HF_HUB_OFFLINE");
        readModel("hf:lab/net");
        assertThat(weights).hasSameBinaryContentAs(RESNET.resolve("model.safetensors"));
    }

    @Test
    void tokenGoesOnlyToEndpointAndIsNotStored() throws IOException {
        hub.requiredToken = TOKEN;
        variables.put("HF_TOKEN", TOKEN);

        Model model = readModel("hf:lab/net");

        assertThat(hub.requests)
                .filteredOn(LoopbackHub.ReceivedRequest::isStorage)
                .isNotEmpty()
                .allMatch(request -> request.authorization() == null);
        assertThat(model.description() + " " + progressMessages).doesNotContain(TOKEN);
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain(TOKEN);
            }
        }
    }

    @Test
    void readsTokenOfLogin() throws IOException {
        hub.requiredToken = TOKEN;
        Files.writeString(Files.createDirectories(directory.resolve("home")).resolve("token"), TOKEN + "\n");

        assertThat(readModel("hf:lab/net").description().facts()).containsEntry("commit", commit);
        variables.put("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1");
        assertThatThrownBy(() -> readModel("hf:lab/net")).hasMessageContaining("HTTP status 401");
    }

    @ParameterizedTest
    @ValueSource(strings = {TOKEN, TOKEN + "\nmore"})
    void errorForWrongTokenOmitsIt(String token) {
        hub.requiredToken = "other";
        variables.put("HF_TOKEN", token);

        assertThatThrownBy(() -> readModel("hf:lab/net"))
                .hasMessageContaining("HF_TOKEN")
                .satisfies(
                        error -> assertThat(ExceptionUtils.getStackTrace(error)).doesNotContain(TOKEN));
    }

    @Test
    void unsupportedArchitectureDownloadsNoWeights() throws IOException {
        Path repository = PretrainedFixtures.copyRepository("timm-resnet18", directory);
        PretrainedFixtures.editJson(
                repository.resolve("config.json"), json -> json.addProperty("architecture", "swin_tiny"));
        hub.publishDirectory("main", repository);

        assertThatThrownBy(() -> readModel("hf:lab/net"))
                .hasMessageContainingAll("hf:lab/net", "'swin_tiny' is unsupported");
        assertThatThrownBy(() -> readModel("hf:lab/net@v9"))
                .hasMessageContaining("does not serve this repository or revision (HTTP status 404)");
        assertThat(hub.requests).noneMatch(request -> request.path().endsWith(".safetensors"));
    }

    @Test
    void readsOnnxFileWithPreprocessingOfRepository() throws IOException {
        NetworkModel network = PretrainedFixtures.readNetwork(SHARDED_VIT, false);
        Path repository =
                Files.createDirectories(directory.resolve("export/onnx")).getParent();
        Files.copy(SHARDED_VIT.resolve("preprocessor_config.json"), repository.resolve("preprocessor_config.json"));
        Files.writeString(repository.resolve("onnx/model_quantized.onnx"), "unused");
        try (OutputStream out = Files.newOutputStream(repository.resolve("onnx/model.onnx"))) {
            OnnxExport.write(network.getLatestSnapshot().loadWeights(), Map.of(), out);
        }
        hub.publishDirectory("main", repository);

        Model model = readModel("hf:lab/net");

        assertThat(model.preprocessing()).isEqualTo(network.preprocessing());
        RgbImage image = PretrainedFixtures.createImage();
        assertThat(PretrainedFixtures.computeActivations(model, "auto", List.of("head"), image)
                        .get("head"))
                .containsExactly(
                        PretrainedFixtures.computeActivations(network, "auto", List.of("head"), image)
                                .get("head"),
                        within(1e-5f));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hf:resnet50", "hf:lab/net/extra", "hf:../net", "hf:lab/net@", "hf:lab/net@a/../b"})
    void malformedReferenceIsRejected(String reference) {
        assertThatThrownBy(() -> HubReference.parse(reference)).hasMessageContaining("not of the form hf:OWNER/NAME");
    }

    private ModelRepositories createRepositories() {
        return new ModelRepositories(new HubEnvironment(variables), false);
    }

    private Model readModel(String reference) throws IOException {
        Progress progress = new Progress() {
            @Override
            public void report(double fraction, String message) {
                progressMessages.add(message);
            }

            @Override
            public void checkCancelled() {}
        };
        return createRepositories().readFromHub(HubReference.parse(reference), progress, warnings::add, directory);
    }
}
