package org.ventral.model.architecture;

import java.util.List;
import org.ventral.model.operation.Activation;
import org.ventral.model.operation.Addition;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Dense;
import org.ventral.model.operation.Pooling;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.Architecture;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.StudyArchitecture;

/**
 * The residual network of Espeholt et al. (2018), without its LSTM, and with the module names of CleanRL's Procgen
 * agent.
 */
public record ImpalaCnn(int outputCount, StudyArchitecture.Head head) implements Architecture {
    private static final List<Integer> FILTER_COUNTS = List.of(16, 32, 32);

    @Override
    public ModelSpec toSpec() {
        ModelSpec.Builder builder =
                new ModelSpec.Builder(Preprocessing.createPlain(StudyArchitecture.DEFAULT_INPUT_SIZE));
        for (int i = 0; i < FILTER_COUNTS.size(); i++) {
            String name = "network." + i;
            Convolution convolution = new Convolution(FILTER_COUNTS.get(i), Window.ofSquare(3, 1, 1), true);
            builder.addReadable(name + ".conv", convolution)
                    .add(name + ".pool", new Pooling(Pooling.Reduction.MAX, Window.ofSquare(3, 2, 1)));
            addResidualBlock(builder, name + ".res_block0", convolution);
            addResidualBlock(builder, name + ".res_block1", convolution);
            builder.renameLast(name).markLastAsDefault();
        }
        builder.addReadable("network.4", Activation.RELU)
                .addReadable("network.5", new Dense(256))
                .addReadable("network.6", Activation.RELU)
                .renameLast("network")
                .markLastAsDefault();
        return head.addLayers(builder, OUTPUT, outputCount).build();
    }

    @Override
    public String describe() {
        return "the IMPALA CNN (Espeholt et al., 2018)";
    }

    private static void addResidualBlock(ModelSpec.Builder builder, String name, Convolution convolution) {
        String shortcut = builder.getLastName();
        builder.add(name + ".relu0", Activation.RELU)
                .addReadable(name + ".conv0", convolution)
                .add(name + ".relu1", Activation.RELU)
                .addReadable(name + ".conv1", convolution)
                .addReadable(name, new Addition(), name + ".conv1", shortcut);
    }
}
