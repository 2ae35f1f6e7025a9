package org.ventral.nodes.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;

/** Runs the model nodes. */
final class ModelNodeFixture {
    static final TableSpec IMAGES = TableSpec.of(Columns.STIMULUS_ID, Columns.IMAGE, Columns.DEGREES);

    final TestHost host;

    ModelNodeFixture(Path directory) {
        host = new TestHost(directory);
    }

    static List<Object[]> createNoiseRows(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    RgbImage image = RgbImage.createBlack(40, 30);
                    new Random(i).nextBytes(image.rgb());
                    return new Object[] {"s" + i, Picture.of(image), null};
                })
                .toList();
    }

    static Table createImagesTable(List<Object[]> rows) {
        return TestHost.createTable(IMAGES, rows);
    }

    static List<float[]> getVectors(Table activations) {
        List<float[]> vectors = new ArrayList<>();
        TestHost.readColumn(activations, "activation").forEach(cell -> vectors.add((float[]) cell));
        return vectors;
    }

    Artifact readModel(Map<String, ?> settings) {
        return host.createCall(new ModelReader(), settings).run().get(ModelReader.MODEL);
    }

    void writeModel(Artifact model, String fileName) {
        host.createCall(new ModelWriter(), Map.of("out", "saved", "file", fileName))
                .with(ModelWriter.MODEL, model)
                .run();
    }

    Table extractActivations(Artifact model, Table images, Map<String, ?> settings) {
        return host.createCall(new ActivationExtractor(), settings)
                .with(ActivationExtractor.MODEL, model)
                .with(ActivationExtractor.IMAGES, images)
                .run()
                .get(ActivationExtractor.ACTIVATIONS);
    }

    Artifact calibrateModel(Artifact model, Table images) {
        return host.createCall(new BatchNormCalibrator(), Map.of())
                .with(BatchNormCalibrator.MODEL, model)
                .with(BatchNormCalibrator.IMAGES, images)
                .run()
                .get(BatchNormCalibrator.CALIBRATED);
    }
}
