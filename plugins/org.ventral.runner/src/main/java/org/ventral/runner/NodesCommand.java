package org.ventral.runner;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.StringUtils;
import org.ventral.node.api.Node;
import org.ventral.nodes.NodeCatalog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "nodes", description = "Lists the nodes, or describes one.")
final class NodesCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "A node's name, or a part of it.")
    private List<String> nameTokens = new ArrayList<>();

    private final Ventral ventral;

    NodesCommand(Ventral ventral) {
        this.ventral = ventral;
    }

    @Override
    public Integer call() {
        String query = String.join(" ", nameTokens);
        List<Node<?>> matches = NodeCatalog.getNodes().stream()
                .filter(node -> normalizeName(node.getDeclaration().name()).contains(normalizeName(query)))
                .toList();
        if (matches.isEmpty()) {
            throw ExitCode.BAD_ARGUMENTS.createException(
                    "There is no node '" + query + "'. Leave the name out to list them all.");
        }
        for (Node<?> node : matches) {
            ventral.console.printResult(
                    matches.size() == 1
                            ? NodeReference.formatNode(node)
                            : StringUtils.rightPad(node.getDeclaration().name(), 29)
                                    + node.getDeclaration().summary());
        }
        return ExitCode.SUCCESS.value;
    }

    private static String normalizeName(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
    }
}
