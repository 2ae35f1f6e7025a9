package org.ventral.model.architecture;

import java.util.List;
import org.ventral.model.operation.Activation;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Initializers;
import org.ventral.model.operation.Pooling;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.Architecture;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

/** CORnet-Z (Kubilius et al., 2018), with the module names and the initialisation of its authors' code. */
public record CornetZ(int outputCount, StudyArchitecture.Head head) implements Architecture {
    private static final List<String> AREAS = List.of("V1", "V2", "V4", "IT");

    @Override
    public ModelSpec toSpec() {
        ModelSpec.Builder builder =
                new ModelSpec.Builder(Preprocessing.createPlain(StudyArchitecture.DEFAULT_INPUT_SIZE));
        for (int i = 0; i < AREAS.size(); i++) {
            String area = AREAS.get(i);
            Window window = i == 0 ? Window.ofSquare(7, 2, 3) : Window.ofSquare(3, 1, 1);
            builder.addReadable(area + ".conv", new Convolution(64 << i, window, true))
                    .addReadable(area + ".nonlin", Activation.RELU)
                    .addReadable(area + ".pool", new Pooling(Pooling.Reduction.MAX, Window.ofSquare(3, 2, 1)))
                    .renameLast(area)
                    .aliasLast(area + ".output")
                    .markLastAsDefault();
        }
        builder.addReadable("decoder.avgpool", Pooling.createGlobalAverage(builder.getLastShape()));
        return head.addLayers(builder, "decoder.linear", outputCount)
                .aliasLast(OUTPUT)
                .build();
    }

    /** Glorot's uniform distribution, and zero biases. */
    @Override
    public Weights initializeWeights(ModelSpec spec, long seed) {
        return Weights.initialize(spec, seed, (parameter, random) -> {
            if (!parameter.isTrainable()) {
                return null;
            }
            return parameter.name().equals(ParameterSpec.BIAS)
                    ? new float[parameter.getSize()]
                    : Initializers.drawXavierUniform(random, parameter);
        });
    }

    @Override
    public String describe() {
        return "CORnet-Z (Kubilius et al., 2018)";
    }
}
