package org.ventral.nodes.model;

import java.util.List;
import org.ventral.model.architecture.CornetZ;
import org.ventral.model.architecture.ImpalaCnn;
import org.ventral.model.architecture.NatureCnn;
import org.ventral.model.architecture.ResNet18;
import org.ventral.model.spec.Architecture;
import org.ventral.model.spec.StudyArchitecture;

/** The settings that define a network's architecture, in the trainers and the Model Reader. */
public interface ArchitectureSettings {
    String ARCHITECTURE_LABEL = "Architecture";
    String ARCHITECTURE_HELP =
            "The network, on images of 128 x 128: the study's small CNN, the Nature DQN's, IMPALA's, CORnet-Z or ResNet-18.";
    String DEFAULT_ARCHITECTURE = "study";
    /** The condition under which the sizes of the study's network apply. */
    String IS_STUDY = "architecture=study";

    String MAPS_HELP = "The number of feature maps of each 3x3 convolution.";
    String STRIDES_HELP = "The stride of each convolution.";
    String DENSE_UNITS_HELP = "The number of units of the dense layer, `fc`.";

    int MAX_FRAME_STACK = 8;
    /** The registry of architectures, and the values of the setting {@code architecture}. */
    enum Preset {
        STUDY,
        NATURE_CNN,
        IMPALA,
        CORNET_Z,
        RESNET18;

        /** {@link #STUDY} gets its default sizes. */
        Architecture createArchitecture(int outputCount, StudyArchitecture.Head head) {
            return switch (this) {
                case STUDY -> StudyArchitecture.createDefault(outputCount, head);
                case NATURE_CNN -> new NatureCnn(outputCount, head);
                case IMPALA -> new ImpalaCnn(outputCount, head);
                case CORNET_Z -> new CornetZ(outputCount, head);
                case RESNET18 -> new ResNet18(outputCount, head);
            };
        }
    }

    Preset architecture();

    List<String> maps();

    List<String> strides();

    int denseUnits();

    default Architecture createArchitecture(int outputCount, StudyArchitecture.Head head) {
        if (architecture() != Preset.STUDY) {
            return architecture().createArchitecture(outputCount, head);
        }
        return new StudyArchitecture(
                StudyArchitecture.DEFAULT_INPUT_SIZE,
                ModelArtifacts.parseNumbers(maps(), "maps", Integer::valueOf),
                ModelArtifacts.parseNumbers(strides(), "strides", Integer::valueOf),
                denseUnits(),
                outputCount,
                head);
    }
}
