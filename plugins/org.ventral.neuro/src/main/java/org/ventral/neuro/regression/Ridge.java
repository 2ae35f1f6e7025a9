package org.ventral.neuro.regression;

import java.util.List;

/** Minimises the squared error plus alpha times the squared weights. The intercept is not penalised. */
public final class Ridge extends FactorizedRegression {
    private final double alpha;

    public Ridge(double alpha) {
        this.alpha = alpha;
    }

    @Override
    Solver factorize(NormalEquations equations, double noiseFloor, List<Task> tasks) {
        // A penalty below the rounding error would leave the equations singular.
        equations.test.solveSymmetric(equations.gram, Math.max(alpha, noiseFloor));
        LinearPredictor predictor = equations.createPredictor(equations.test);
        return (task, progress) -> {
            predictor.predict(task, task.split().train(), equations.scope.getEngine(), progress);
            return Fit.ofPenalty(alpha, task.responses().getFeatureCount(), false);
        };
    }
}
