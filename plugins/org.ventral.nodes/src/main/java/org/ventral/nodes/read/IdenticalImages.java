package org.ventral.nodes.read;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.Provenance;
import org.ventral.node.api.Execution;

/**
 * Groups of ids whose image files are identical. They are stored in the provenance, so that a node that receives only
 * the recordings can keep each group in one split.
 */
public final class IdenticalImages {
    private static final String FACT_KEY = "identical_images";
    private static final Gson JSON = new Gson();

    private final Map<String, List<String>> idsByHash = new LinkedHashMap<>();

    void addImage(String id, byte[] content) {
        idsByHash
                .computeIfAbsent(DigestUtils.sha256Hex(content), hash -> new ArrayList<>())
                .add(id);
    }

    /** Records the groups of ids as a fact, if there are any. */
    void recordFact(Execution execution) {
        List<List<String>> groups =
                idsByHash.values().stream().filter(ids -> ids.size() > 1).toList();
        if (!groups.isEmpty()) {
            execution.recordFact(FACT_KEY, JSON.toJson(groups));
        }
    }

    /** For each of {@code ids}, the first id of its image. */
    public static List<String> readOriginals(Provenance provenance, List<String> ids) {
        Map<String, String> originals = new HashMap<>();
        provenance.steps().stream()
                .flatMap(step -> Stream.ofNullable(step.facts().get(FACT_KEY)))
                .flatMap(json -> Stream.of(JSON.fromJson(json, String[][].class)))
                .forEach(group -> Stream.of(group).forEach(id -> originals.put(id, group[0])));
        return ids.stream().map(id -> originals.getOrDefault(id, id)).toList();
    }
}
