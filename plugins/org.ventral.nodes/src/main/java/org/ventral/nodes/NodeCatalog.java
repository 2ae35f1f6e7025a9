package org.ventral.nodes;

import java.util.List;
import org.ventral.node.api.Node;
import org.ventral.nodes.brain.BandedRidge;
import org.ventral.nodes.brain.NeuralPredictivity;
import org.ventral.nodes.brain.RdmComparison;
import org.ventral.nodes.brain.RepresentationalSimilarity;
import org.ventral.nodes.doom.DoomEnvironment;
import org.ventral.nodes.doom.DoomPlayer;
import org.ventral.nodes.graph.AdversarialGraph;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.BatchNormCalibrator;
import org.ventral.nodes.model.ModelReader;
import org.ventral.nodes.model.ModelWriter;
import org.ventral.nodes.read.FeatureReader;
import org.ventral.nodes.read.ImageReader;
import org.ventral.nodes.read.NeuralDataReader;
import org.ventral.nodes.read.RdmReader;
import org.ventral.nodes.results.ModelComparison;
import org.ventral.nodes.results.ResultWriter;
import org.ventral.nodes.train.AgentTrainer;
import org.ventral.nodes.train.DqnTrainer;
import org.ventral.nodes.train.ImageClassifierPredictor;
import org.ventral.nodes.train.ImageClassifierTrainer;
import org.ventral.nodes.train.PpoTrainer;

/** Every node, in the order of the node reference. */
public final class NodeCatalog {
    private NodeCatalog() {}

    public static List<Node<?>> getNodes() {
        return List.of(
                new DoomEnvironment(),
                new DoomPlayer(),
                new NeuralDataReader(),
                new ImageReader(),
                new FeatureReader(),
                new RdmReader(),
                new DqnTrainer(),
                new PpoTrainer(),
                new AgentTrainer(),
                new ImageClassifierTrainer(),
                new ImageClassifierPredictor(),
                new ModelReader(),
                new ModelWriter(),
                new BatchNormCalibrator(),
                new ActivationExtractor(),
                new NeuralPredictivity(),
                new BandedRidge(),
                new RepresentationalSimilarity(),
                new RdmComparison(),
                new AdversarialGraph(),
                new ModelComparison(),
                new ResultWriter());
    }
}
