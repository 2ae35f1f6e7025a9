package org.ventral.knime.dialog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.knime.core.node.InvalidSettingsException;
import org.knime.core.node.KNIMEConstants;
import org.knime.core.node.NodeSettings;
import org.knime.core.node.NodeSettingsRO;
import org.knime.core.node.port.PortObjectSpec;
import org.knime.core.webui.data.RpcDataService;
import org.knime.core.webui.node.dialog.NodeAndVariableSettingsRO;
import org.knime.core.webui.node.dialog.NodeAndVariableSettingsWO;
import org.knime.core.webui.node.dialog.NodeDialog;
import org.knime.core.webui.node.dialog.NodeSettingsService;
import org.knime.core.webui.node.dialog.SettingsType;
import org.knime.core.webui.node.dialog.defaultdialog.DefaultNodeDialogUIExtension;
import org.knime.core.webui.node.dialog.defaultdialog.DefaultNodeSettingsServiceWithVariables;
import org.knime.core.webui.node.dialog.defaultdialog.dataservice.DefaultDialogDataConverter;
import org.knime.core.webui.node.dialog.defaultdialog.dataservice.filechooser.FileChooserDataService;
import org.knime.core.webui.node.dialog.defaultdialog.dataservice.filechooser.FileSystemConnector;
import org.knime.core.webui.node.dialog.defaultdialog.dataservice.impl.FlowVariableDataServiceImpl;
import org.knime.node.parameters.NodeParametersInput;
import org.ventral.core.InputException;
import org.ventral.knime.KnimeLocations;
import org.ventral.knime.SavedSettings;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeContext;
import org.ventral.node.api.PortSpec;
import org.ventral.nodes.SettingChoices;

/** Connects a {@link SettingsForm} to KNIME's dialog page, flow variables and file browser. */
public final class WebDialog implements NodeDialog, DefaultNodeDialogUIExtension {
    private final Node<?> node;
    private final Function<PortObjectSpec[], List<List<PortSpec>>> inputConverter;
    private volatile @Nullable SettingsForm openForm;

    /** {@code inputConverter} receives the input specs that KNIME passes to a dialog. */
    public WebDialog(Node<?> node, Function<PortObjectSpec[], List<List<PortSpec>>> inputConverter) {
        this.node = node;
        this.inputConverter = inputConverter;
    }

    @Override
    public Set<SettingsType> getSettingsTypes() {
        return Set.of(SettingsType.MODEL);
    }

    @Override
    public NodeSettingsService getNodeSettingsService() {
        return new DefaultNodeSettingsServiceWithVariables(new SettingsService());
    }

    @Override
    public Optional<RpcDataService> createRpcDataService() {
        FileSystemConnector fileSystems = new FileSystemConnector();
        return Optional.of(RpcDataService.builder()
                .addService("settings", new UpdateService())
                .addService("flowVariables", new FlowVariableDataServiceImpl(new DataConverter()))
                .addService("fileChooser", new FileChooserDataService(fileSystems))
                .onDeactivate(fileSystems::clear)
                .build());
    }

    private SettingsForm createForm(Map<String, Object> values, List<List<PortSpec>> inputs) {
        return new SettingsForm(
                new SettingChoices(node, inputs, new DialogContext()),
                values,
                FileChooser.forVersion(KNIMEConstants.MAJOR, KNIMEConstants.MINOR));
    }

    /** KNIME may create a new dialog object for a page that is still open. Its form then has no inputs. */
    private SettingsForm getForm() {
        SettingsForm form = openForm;
        return form != null
                ? form
                : createForm(
                        SavedSettings.getDefaults(node),
                        node.getDeclaration().inputs().stream()
                                .map(port -> List.<PortSpec>of())
                                .toList());
    }

    private Map<String, Object> readValues(Map<SettingsType, NodeAndVariableSettingsRO> settings) {
        try {
            return SavedSettings.read(node, Objects.requireNonNull(settings.get(SettingsType.MODEL)));
        } catch (InvalidSettingsException e) {
            // KNIME has reported the error on the node. The dialog must open, as it is the only way to correct it.
            return SavedSettings.getDefaults(node);
        }
    }

    private final class SettingsService implements NodeSettingsService {
        @Override
        public String fromNodeSettings(Map<SettingsType, NodeAndVariableSettingsRO> settings, PortObjectSpec[] specs) {
            SettingsForm form = createForm(readValues(settings), inputConverter.apply(specs));
            openForm = form;
            return form.toJson();
        }

        @Override
        public void toNodeSettings(
                String json,
                Map<SettingsType, NodeAndVariableSettingsRO> previous,
                Map<SettingsType, NodeAndVariableSettingsWO> settings)
                throws InvalidSettingsException {
            try {
                SavedSettings.write(
                        getForm()
                                .readAppliedValues(
                                        JsonParser.parseString(json).getAsJsonObject(), readValues(previous)),
                        Objects.requireNonNull(settings.get(SettingsType.MODEL)));
            } catch (InputException e) {
                throw new InvalidSettingsException(e.getMessage(), e);
            }
        }
    }

    /** Lets KNIME list the flow variables that fit a setting, and preview their values. */
    private final class DataConverter implements DefaultDialogDataConverter {
        @Override
        public NodeSettings dataJsonToNodeSettings(JsonNode data, SettingsType type) {
            JsonObject model =
                    JsonParser.parseString(data.toString()).getAsJsonObject().getAsJsonObject("model");
            NodeSettings settings = new NodeSettings("model");
            SavedSettings.write(getForm().readCurrentValues(model), settings);
            return settings;
        }

        @Override
        public JsonNode nodeSettingsToDataJson(SettingsType type, NodeSettingsRO settings, NodeParametersInput input)
                throws InvalidSettingsException {
            try {
                return new ObjectMapper()
                        .valueToTree(Map.of("model", getForm().toPreviewData(SavedSettings.read(node, settings))));
            } catch (InputException e) {
                throw new InvalidSettingsException(e.getMessage(), e);
            }
        }
    }

    /** Public, because KNIME calls it by reflection. */
    public final class UpdateService {
        /**
         * The front end calls the method of this name when the value of a trigger changes.
         *
         * @param dependencies by scope, a list whose one element has the control's {@code value}
         */
        public Map<String, Object> update2(
                @Nullable Object widgetId, Object trigger, Map<String, List<Map<String, Object>>> dependencies) {
            Gson gson = new Gson();
            JsonObject model = new JsonObject();
            dependencies.forEach((scope, values) -> model.add(
                    scope.substring(scope.lastIndexOf('/') + 1),
                    gson.toJsonTree(values.get(0).get("value"))));
            return Map.of("state", "SUCCESS", "result", getForm().listChoiceUpdates(model));
        }
    }

    private static final class DialogContext implements NodeContext {
        @Override
        public Path resolve(Location location) {
            return KnimeLocations.resolve(location);
        }

        @Override
        public void warn(String message) {
            // The node shows the same warning when it is configured.
        }
    }
}
