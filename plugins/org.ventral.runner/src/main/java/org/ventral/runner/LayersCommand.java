package org.ventral.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.StringUtils;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.NodeCall;
import org.ventral.nodes.model.LayerListing;
import org.ventral.nodes.model.ModelReader;
import org.ventral.runner.host.LocationResolver;
import org.ventral.runner.host.RunnerHost;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "layers", description = "Lists a model's layers with their shapes.")
final class LayersCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "MODEL", description = "As the Model Reader's setting 'model'.")
    private String model = "";

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Another setting of the Model Reader.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--all", description = "List an ONNX model's tensors as well as its modules.")
    private boolean includesTensors;

    private final Ventral ventral;

    LayersCommand(Ventral ventral) {
        this.ventral = ventral;
    }

    @Override
    public Integer call() {
        settings.put("model", model);
        NodeCall<?> reader = ExitCode.BAD_ARGUMENTS.runOrExit(() -> NodeCall.of(new ModelReader(), settings));
        ExitCode.NODE_FAILED.runOrExit(() -> listLayers(reader)).forEach(this::printListing);
        return ExitCode.SUCCESS.value;
    }

    private List<LayerListing> listLayers(NodeCall<?> reader) throws IOException {
        try (RunnerHost host = new RunnerHost(
                "Reading",
                new LocationResolver(Path.of("")),
                ventral.temporaryDirectory,
                ventral.console,
                warning -> ventral.console.printDiagnostic("Warning: " + warning))) {
            Artifact port = (Artifact) reader.execute(List.of(), host).get(0);
            return LayerListing.listAll(port, includesTensors, ventral.temporaryDirectory);
        }
    }

    private void printListing(LayerListing listing) {
        printLine(listing.model().name() + ": input " + listing.model().input());
        int nameWidth = listing.layers().stream()
                .mapToInt(layer -> layer.name().length())
                .max()
                .orElse(0);
        String rowFormat = "%s %-" + Math.max("layer".length(), nameWidth) + "s  %-20s %11s";
        printLine(String.format(rowFormat, " ", "layer", "shape", "units"));
        for (LayerListing.LayerShape layer : listing.layers()) {
            printLine(String.format(
                    rowFormat,
                    layer.isDefault() ? "*" : " ",
                    layer.name(),
                    StringUtils.join(layer.dimensions(), " x "),
                    String.format(
                            Locale.ROOT, "%,d", layer.dimensions().stream().reduce(1L, Math::multiplyExact))));
        }
        printLine("* read by default"
                + (listing.omittedCount() > 0 ? "; --all adds " + listing.omittedCount() + " tensors" : ""));
    }

    /** Names come from the model's file, so control characters are removed to prevent terminal escape sequences. */
    private void printLine(String line) {
        ventral.console.printResult(line.replaceAll("\\p{Cc}", " "));
    }
}
