package org.ventral.nodes.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.TestData;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

class ImageReaderTest {
    @TempDir
    Path directory;

    private Table readImages(Map<String, ?> settings) {
        return new TestHost(directory)
                .createCall(new ImageReader(), settings)
                .run()
                .get(ImageReader.IMAGES);
    }

    @Test
    void generatedTestImagesAreNotTheTrainingImages() {
        Table train = readImages(Map.of("count", 5, "classes", "disc,star"));
        Table test = readImages(Map.of("count", 5, "classes", "disc,star", "split", "test"));

        assertThat(TestHost.readColumn(train, "label")).hasSize(5).containsOnly("disc", "star");
        assertThat(TestHost.readColumn(train, "simulated")).containsOnly(true);
        assertThat(TestHost.readColumn(train, "stimulus_id"))
                .doesNotContainAnyElementsOf(TestHost.readColumn(test, "stimulus_id"));
    }

    @Test
    void noLocationIsAnErrorUnlessImagesAreOptional() {
        assertThat(readImages(Map.of("images", "", "optional", true)).size()).isZero();
        assertThatThrownBy(() -> readImages(Map.of("images", ""))).hasMessage("Choose the images.");
        assertThatThrownBy(() -> readImages(Map.of("images", "absent", "optional", true)))
                .hasMessageContaining("Cannot find");
    }

    @Test
    void samplesFromSeveralZips() {
        String both = TestData.getPath("data/mix20-like/images.zip") + "; "
                + TestData.getPath("data/cifar10-subset/test.zip");

        Table images = readImages(Map.of("images", both, "classes", "banded,goldfish,truck", "count", 30));

        assertThat(TestHost.readColumn(images, "label"))
                .hasSize(30)
                .filteredOn("truck"::equals)
                .hasSize(10);
    }

    @Test
    void theInferredBitDepthIsStated() throws IOException {
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_USHORT_GRAY);
        image.getRaster().setSample(0, 0, 0, 800);
        Path file = directory.resolve("a.png");
        ImageIO.write(image, "png", file.toFile());
        TestHost host = new TestHost(directory);

        Table images = host.createCall(new ImageReader(), Map.of("images", file.toString()))
                .run()
                .get(ImageReader.IMAGES);

        assertThat(host.printedResults).singleElement().asString().contains("1023 as white", "bit depth 10");
        assertThat(images.provenance().steps().getFirst().facts())
                .containsEntry("image_scale", host.printedResults.getFirst());
    }
}
