package org.ventral.nodes.doom;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;

/**
 * The JSON file of an environment port: what is needed to start the same game again.
 *
 * @param scenario a scenario's name, or the file name of the user's .cfg
 * @param vizdoom null for the embedded engine
 */
record StoredGame(
        @SerializedName("format") int format,
        @SerializedName("scenario") String scenario,
        @SerializedName("frameSkip") int frameSkip,
        @SerializedName("vizdoom") @Nullable ViZDoomReference vizdoom) {
    static final int FORMAT_VERSION = 1;
    static final String RERUN_HINT = "Run the Doom Environment node again.";

    private static final Gson JSON = new Gson();

    /**
     * The inputs of real ViZDoom. Paths are keys of {@link PathRegistry}.
     *
     * @param installation null if ViZDoom is found without a setting
     * @param cfg null for a scenario that ViZDoom ships
     * @param sha256 of the scenario's files
     */
    record ViZDoomReference(
            @SerializedName("installation") @Nullable String installation,
            @SerializedName("cfg") @Nullable String cfg,
            @SerializedName("sha256") String sha256) {}

    void write(Path file) throws IOException {
        Files.writeString(file, JSON.toJson(this));
    }

    static StoredGame read(@Nullable Path file) throws IOException {
        String corruptMessage = "The saved Doom environment is corrupt. " + RERUN_HINT;
        StoredGame game;
        try {
            String json = file == null ? "" : new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            game = JSON.fromJson(json, StoredGame.class);
        } catch (JsonParseException e) {
            throw new InputException(corruptMessage, e);
        }
        if (game != null && game.format > FORMAT_VERSION) {
            throw new InputException("The saved Doom environment is from a newer Ventral. Update Ventral.");
        }
        if (game == null || game.scenario == null || game.frameSkip < 1) {
            throw new InputException(corruptMessage);
        }
        return game;
    }
}
