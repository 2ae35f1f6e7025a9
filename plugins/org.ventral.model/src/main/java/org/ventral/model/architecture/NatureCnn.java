package org.ventral.model.architecture;

import java.util.List;
import org.ventral.model.operation.Activation;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Dense;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.Architecture;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.StudyArchitecture;

/** The DQN network of Mnih et al. (2015), with the module names of Stable-Baselines3's {@code NatureCNN}. */
public record NatureCnn(int outputCount, StudyArchitecture.Head head) implements Architecture {
    @Override
    public ModelSpec toSpec() {
        ModelSpec.Builder builder =
                new ModelSpec.Builder(Preprocessing.createPlain(StudyArchitecture.DEFAULT_INPUT_SIZE));
        List<Convolution> convolutions = List.of(
                new Convolution(32, Window.ofSquare(8, 4, 0), true),
                new Convolution(64, Window.ofSquare(4, 2, 0), true),
                new Convolution(64, Window.ofSquare(3, 1, 0), true));
        for (int i = 0; i < convolutions.size(); i++) {
            builder.addReadable("cnn." + 2 * i, convolutions.get(i))
                    .addReadable("cnn." + (2 * i + 1), Activation.RELU)
                    .markLastAsDefault();
        }
        builder.addReadable("linear.0", new Dense(512))
                .addReadable("linear.1", Activation.RELU)
                .renameLast("linear")
                .markLastAsDefault();
        return head.addLayers(builder, OUTPUT, outputCount).build();
    }

    @Override
    public String describe() {
        return "the Nature CNN (Mnih et al., 2015)";
    }
}
