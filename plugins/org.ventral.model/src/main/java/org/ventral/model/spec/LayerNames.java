package org.ventral.model.spec;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ventral.core.InputException;

/**
 * The names under which users extract the activations of a {@link ModelSpec}.
 *
 * @param readable layers, from the input on
 * @param defaults those among {@code readable} that are read when the user names none; empty means all
 * @param aliases the readable layer for each further name. In PyTorch, a container module such as {@code layer3} and its
 *     last child {@code layer3.5} have the same output
 */
public record LayerNames(List<String> readable, List<String> defaults, Map<String, String> aliases) {
    public LayerNames {
        readable = List.copyOf(readable);
        defaults = List.copyOf(defaults);
        aliases = Collections.unmodifiableMap(new TreeMap<>(aliases));
        if (!readable.containsAll(defaults)
                || !readable.containsAll(aliases.values())
                || !Collections.disjoint(readable, aliases.keySet())) {
            throw new InputException("A network's default layers " + defaults + " and aliases " + aliases
                    + " must refer to readable layers, and an alias must not be a layer's name.");
        }
    }

    public List<String> getDefaults() {
        return defaults.isEmpty() ? readable : defaults;
    }

    /** The readable layers, each after its aliases. */
    public List<String> getAll() {
        return readable.stream()
                .flatMap(name -> Stream.concat(
                        aliases.keySet().stream().filter(alias -> name.equals(aliases.get(alias))), Stream.of(name)))
                .toList();
    }

    /** The layer that {@code name} is an alias of, or else {@code name}. */
    public String resolveAlias(String name) {
        return aliases.getOrDefault(name, name);
    }

    /** Keeps the defaults and aliases that refer to {@code newReadable}. */
    LayerNames withReadable(List<String> newReadable) {
        Map<String, String> keptAliases = new TreeMap<>(aliases);
        keptAliases.values().retainAll(Set.copyOf(newReadable));
        return new LayerNames(
                newReadable, defaults.stream().filter(newReadable::contains).toList(), keptAliases);
    }
}
