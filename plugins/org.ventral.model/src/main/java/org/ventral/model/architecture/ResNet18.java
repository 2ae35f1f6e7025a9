package org.ventral.model.architecture;

import org.ventral.model.operation.Initializers;
import org.ventral.model.spec.Architecture;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.ResNetArchitecture;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

/** ResNet-18 (He et al., 2016), with timm's module names and torchvision's initialisation. */
public record ResNet18(int outputCount, StudyArchitecture.Head head) implements Architecture {
    @Override
    public ModelSpec toSpec() {
        ModelSpec.Builder builder = ResNetArchitecture.createResNet18()
                .addTrunk(new ModelSpec.Builder(Preprocessing.createPlain(StudyArchitecture.DEFAULT_INPUT_SIZE)));
        return head.addLayers(builder, "fc", outputCount).aliasLast(OUTPUT).build();
    }

    /** Only the convolutions differ from PyTorch's defaults. */
    @Override
    public Weights initializeWeights(ModelSpec spec, long seed) {
        return Weights.initialize(
                spec,
                seed,
                (parameter, random) ->
                        parameter.dimensions().size() == 4 ? Initializers.drawKaimingNormal(random, parameter) : null);
    }

    @Override
    public String describe() {
        return "ResNet-18 (He et al., 2016)";
    }
}
