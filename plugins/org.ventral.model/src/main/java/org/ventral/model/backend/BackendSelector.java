package org.ventral.model.backend;

import java.util.List;
import java.util.function.Predicate;
import org.ventral.core.InputException;
import org.ventral.model.spec.ModelSpec;

/**
 * Resolves the setting "backend".
 *
 * @param backends the installed back ends, fastest first
 * @param requestedName a back end's name, or {@link #AUTO} for the fastest that supports the spec
 */
public record BackendSelector(List<Backend> backends, String requestedName) {
    public static final String AUTO = "auto";

    public Backend selectForInference(ModelSpec spec) {
        return select(backend -> backend.supportsInference(spec), "run");
    }

    public Backend selectForTraining(ModelSpec spec) {
        return select(backend -> backend.supportsTraining(spec), "train");
    }

    /** For a model that only the back end {@code name} can run. */
    public void checkAllows(String name) {
        select(backend -> backend.getName().equals(name), "run");
    }

    private Backend select(Predicate<Backend> isCapable, String verb) {
        for (Backend backend : backends) {
            if ((requestedName.equals(AUTO) || requestedName.equals(backend.getName())) && isCapable.test(backend)) {
                return backend;
            }
        }
        List<String> capableNames =
                backends.stream().filter(isCapable).map(Backend::getName).toList();
        throw new InputException(
                capableNames.isEmpty()
                        ? "No installed back end can " + verb + " this model."
                        : "The back end '" + requestedName + "' cannot " + verb + " this model. Set backend to " + AUTO
                                + " or " + String.join(" or ", capableNames) + ".");
    }
}
