package org.ventral.neuro.graph;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.ventral.core.InputException;
import org.ventral.neuro.split.Split;

/**
 * One restart of the leader-follower game between the two networks. The policy, the leader, samples graphs and
 * maximises their reward by REINFORCE, with a KL penalty towards the reward network's edge distribution. The reward
 * network, the follower, learns to predict the responses under those graphs.
 */
final class AdversarialGraphTrainer {
    private static final int STEPS_PER_EPISODE = 10;
    private static final int FINAL_CHAIN_COUNT = 256;

    /** The bound on the logits of the reward network's edge distribution, which keeps the policy exploring. */
    private static final float MAX_TARGET_LOGIT = 4;

    /** The gain of an edge, net of its cost, that raises its target logit by 1. */
    private static final float GAIN_PER_LOGIT = 0.0035f;

    private final GraphTrainingConfig config;
    private final SplittableRandom random;
    private final int pairCount;
    private final int[] fitStimuli;
    private final int[] rewardStimuli;
    private final GraphObjective objective;
    private final GraphPolicy policy;
    private final RewardNetwork network;

    /** Each {@code restart} uses a different range of the training stimuli for its reward; restart 0 uses the last. */
    AdversarialGraphTrainer(RegionDataset regions, CandidatePairs candidates, GraphTrainingConfig config, int restart) {
        this.config = config;
        random = new SplittableRandom(((long) config.seed() << Integer.SIZE) + restart);
        pairCount = candidates.getCount();
        Split split = regions.getRestartSplit(restart, config.restartCount());
        fitStimuli = split.train();
        rewardStimuli = split.test();
        objective = GraphObjective.forStimulusCount(rewardStimuli.length, candidates.adjustEdgeCost(config.edgeCost()));
        policy = new GraphPolicy(pairCount, random);
        network = new RewardNetwork(regions, candidates, fitStimuli, config, random);
    }

    RewardNetwork getRewardNetwork() {
        return network;
    }

    /** Advances a batch of Markov chains from uniformly random graphs, and updates both networks at each step. */
    GraphEpisodeMetrics runEpisode() {
        int chainCount = config.batchSize();
        RewardTable table = network.createRewardTable(rewardStimuli, objective);
        FloatMatrix graphs = sampleUniformGraphs(chainCount);
        FloatMatrix gains = FloatMatrix.zeros(chainCount, pairCount);
        scoreGraphs(table, graphs, gains);
        double reward = 0;
        double correlation = 0;
        double loss = 0;
        double kl = 0;
        double edgeCount = 0;
        for (int step = 0; step < STEPS_PER_EPISODE; step++) {
            GraphPolicy.ForwardPass pass = policy.forward(graphs);
            FloatMatrix logitGradients = FloatMatrix.zeros(chainCount, pairCount);
            kl += setKlGradients(pass, gains, logitGradients);
            graphs = sampleGraphs(pass.probabilities());
            RewardTable.GraphScore[] scores = scoreGraphs(table, graphs, gains);
            addReinforceGradients(pass, graphs, computeAdvantages(scores), logitGradients);
            policy.applyGradients(pass, logitGradients, config.learningRate());
            float[] edgeFrequencies = computeEdgeFrequencies(graphs);
            loss += network.trainBatch(sampleBatch(), edgeFrequencies);
            for (RewardTable.GraphScore score : scores) {
                reward += score.reward();
                correlation += score.correlation();
            }
            for (float frequency : edgeFrequencies) {
                edgeCount += frequency;
            }
        }
        if (!Double.isFinite(loss + reward)) {
            throw new InputException("Graph training diverged with learning_rate " + config.learningRate()
                    + ". Lower the learning rate.");
        }
        int graphCount = STEPS_PER_EPISODE * chainCount;
        return new GraphEpisodeMetrics(
                reward / graphCount,
                correlation / graphCount,
                loss / STEPS_PER_EPISODE,
                kl / graphCount,
                edgeCount / STEPS_PER_EPISODE);
    }

    /** The probability of each candidate at the end of an episode, averaged over new chains. */
    double[] estimateEdgeProbabilities() {
        FloatMatrix last =
                policy.forward(sampleUniformGraphs(FINAL_CHAIN_COUNT)).probabilities();
        for (int step = 1; step < STEPS_PER_EPISODE; step++) {
            last = policy.forward(sampleGraphs(last)).probabilities();
        }
        double[] means = new double[pairCount];
        for (int i = 0; i < last.values().length; i++) {
            means[i % pairCount] += (double) last.values()[i] / FINAL_CHAIN_COUNT;
        }
        return means;
    }

    /**
     * Sets {@code logitGradients} to those of the KL term, and returns its sum over the batch. The term is KL(q || p)
     * for the policy p and the target distribution q. Its gradient p - q, unlike that of the reverse divergence, does
     * not vanish for an edge whose probability is near 0.
     */
    private double setKlGradients(GraphPolicy.ForwardPass pass, FloatMatrix gains, FloatMatrix logitGradients) {
        float[] logits = pass.logits().values();
        float[] probabilities = pass.probabilities().values();
        float weight = (float) config.klWeight();
        double kl = 0;
        for (int i = 0; i < logits.length; i++) {
            float targetLogit =
                    Math.max(-MAX_TARGET_LOGIT, Math.min(MAX_TARGET_LOGIT, gains.values()[i] / GAIN_PER_LOGIT));
            float q = GraphPolicy.sigmoid(targetLogit);
            logitGradients.values()[i] = weight * (probabilities[i] - q);
            kl += (1 - q) * (logits[i] - targetLogit) + Math.log(q / probabilities[i]);
        }
        return kl;
    }

    /** Adds the gradient of minus the advantage times the log-probability of each sampled graph. */
    private void addReinforceGradients(
            GraphPolicy.ForwardPass pass, FloatMatrix sampledGraphs, float[] advantages, FloatMatrix logitGradients) {
        float[] probabilities = pass.probabilities().values();
        for (int chain = 0; chain < advantages.length; chain++) {
            for (int i = chain * pairCount; i < (chain + 1) * pairCount; i++) {
                logitGradients.values()[i] +=
                        advantages[chain] * (probabilities[i] - (sampledGraphs.values()[i] + 1) / 2);
            }
        }
    }

    /** The rewards, standardised within the batch. */
    private static float[] computeAdvantages(RewardTable.GraphScore[] scores) {
        double mean = 0;
        for (RewardTable.GraphScore score : scores) {
            mean += score.reward() / scores.length;
        }
        double variance = 0;
        for (RewardTable.GraphScore score : scores) {
            variance += (score.reward() - mean) * (score.reward() - mean) / scores.length;
        }
        float[] advantages = new float[scores.length];
        for (int chain = 0; chain < scores.length; chain++) {
            advantages[chain] = (float) ((scores[chain].reward() - mean) / (Math.sqrt(variance) + 1e-8));
        }
        return advantages;
    }

    private static RewardTable.GraphScore[] scoreGraphs(RewardTable table, FloatMatrix graphs, FloatMatrix gains) {
        RewardTable.GraphScore[] scores = new RewardTable.GraphScore[graphs.rowCount()];
        Arrays.setAll(scores, chain -> table.scoreGraph(graphs, chain, gains));
        return scores;
    }

    private float[] computeEdgeFrequencies(FloatMatrix graphs) {
        float[] frequencies = new float[pairCount];
        float half = 0.5f / graphs.rowCount();
        for (int chain = 0; chain < graphs.rowCount(); chain++) {
            for (int pair = 0; pair < pairCount; pair++) {
                frequencies[pair] += half * (graphs.values()[chain * pairCount + pair] + 1);
            }
        }
        return frequencies;
    }

    private int[] sampleBatch() {
        int[] batch = new int[config.batchSize()];
        Arrays.setAll(batch, i -> fitStimuli[random.nextInt(fitStimuli.length)]);
        return batch;
    }

    private FloatMatrix sampleUniformGraphs(int chainCount) {
        FloatMatrix uniform = FloatMatrix.zeros(chainCount, pairCount);
        Arrays.fill(uniform.values(), 0.5f);
        return sampleGraphs(uniform);
    }

    private FloatMatrix sampleGraphs(FloatMatrix probabilities) {
        FloatMatrix graphs = FloatMatrix.zeros(probabilities.rowCount(), pairCount);
        for (int i = 0; i < graphs.values().length; i++) {
            graphs.values()[i] = random.nextFloat() < probabilities.values()[i] ? 1 : -1;
        }
        return graphs;
    }
}
