package org.ventral.doom.vizdoom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.IOUtils;
import org.ventral.core.Environment;
import org.ventral.core.Environment.Status;
import org.ventral.core.RgbImage;
import org.ventral.doom.DoomEngine;
import org.ventral.doom.GameVariable;

/** Controls ViZDoom's executable directly: commands over two message queues, state and screen in shared memory. */
final class JniTransport implements EngineTransport {
    // Message codes: replies, then requests.
    static final int DONE = 11;
    static final int ERROR = 13;
    static final int TIC = 21;
    static final int UPDATE = 22;
    static final int TIC_AND_UPDATE = 23;
    static final int COMMAND = 24;

    static final Path SHARED_MEMORY_DIRECTORY = Path.of("/dev/shm");
    static final String REQUEST_QUEUE_PREFIX = "ViZDoomMQDoom";
    static final String REPLY_QUEUE_PREFIX = "ViZDoomMQCtr";
    static final String MEMORY_PREFIX = "ViZDoomSM";

    private static final int POLL_MILLIS = 100;
    private static final int MAP_LOAD_TICS = 4;
    private static final int MAX_MAP_LOAD_ATTEMPTS = 25;

    private final ScenarioFile scenario;
    private final ViZDoomButton[] buttons;
    private final double livingReward;
    private final double deathPenalty;
    private final RgbImage screen = RgbImage.createBlack(DoomEngine.SCREEN_WIDTH, DoomEngine.SCREEN_HEIGHT);
    private final double[] variables = new double[ViZDoomEngine.VARIABLES.size()];
    private final MessageQueue requestQueue;
    private final MessageQueue replyQueue;
    private final EngineProcess process;
    private final SharedMemory memory;
    private final String version;

    private Status status = Status.RUNNING;
    private double scriptReward;
    private int lastTic = 1;
    private boolean isClosed;

    /** The engine's version has a shared memory layout that this transport cannot read. */
    static final class UnknownLayoutException extends Exception {
        private static final long serialVersionUID = 1L;

        UnknownLayoutException(String version) {
            super("the memory layout of ViZDoom " + version + " is unknown");
        }
    }

    JniTransport(ViZDoomInstallation installation, ScenarioFile scenario, Duration timeout)
            throws IOException, UnknownLayoutException {
        // A 1.3 engine aborts on these message queues before its version can be read from shared memory.
        Optional<String> engineVersion = installation.readEngineVersion();
        if (engineVersion.isPresent() && !SharedMemory.isKnownVersion(engineVersion.get())) {
            throw new UnknownLayoutException(engineVersion.get());
        }
        this.scenario = scenario;
        buttons = scenario.getButtons().toArray(ViZDoomButton[]::new);
        livingReward = scenario.getLivingReward();
        deathPenalty = scenario.getDeathPenalty();
        String instanceId = UUID.randomUUID().toString().replace("-", "");
        MessageQueue openedRequestQueue = null;
        MessageQueue openedReplyQueue = null;
        EngineProcess startedProcess = null;
        SharedMemory mappedMemory = null;
        boolean isInitialized = false;
        try {
            // The guard starts first, so that the queues never exist without it. It starts the engine on reading a
            // line.
            process = startedProcess = new EngineProcess(
                    tempDirectory -> createCommand(installation, scenario, instanceId, tempDirectory), timeout);
            requestQueue = openedRequestQueue = new MessageQueue(REQUEST_QUEUE_PREFIX + instanceId);
            replyQueue = openedReplyQueue = new MessageQueue(REPLY_QUEUE_PREFIX + instanceId);
            try {
                process.getRequestStream().write('\n');
                process.getRequestStream().flush();
                awaitDone();
            } catch (IOException e) {
                throw process.closeWithError(e);
            }
            process.endRequest();
            memory = mappedMemory = new SharedMemory(SHARED_MEMORY_DIRECTORY.resolve(MEMORY_PREFIX + instanceId));
            version = memory.getVersion();
            if (!memory.hasKnownLayout()) {
                throw new UnknownLayoutException(version);
            }
            scenario.checkKnownKeys(version);
            for (ViZDoomButton button : ViZDoomButton.values()) {
                memory.setButtonAvailable(button, scenario.getButtons().contains(button));
            }
            isInitialized = true;
        } finally {
            if (!isInitialized) {
                IOUtils.closeQuietly(startedProcess, mappedMemory, openedRequestQueue, openedReplyQueue);
            }
            // Both processes have opened them by now. Once unlinked, they are freed when the last process closes them.
            for (String name : List.of(REQUEST_QUEUE_PREFIX, REPLY_QUEUE_PREFIX, MEMORY_PREFIX)) {
                Files.deleteIfExists(SHARED_MEMORY_DIRECTORY.resolve(name + instanceId));
            }
        }
    }

    private static List<String> createCommand(
            ViZDoomInstallation installation, ScenarioFile scenario, String instanceId, Path tempDirectory)
            throws IOException {
        List<String> command = new ArrayList<>(List.of("/bin/sh", EngineProcess.copyScript("guard.sh", tempDirectory)));
        command.addAll(List.of(
                tempDirectory.toString(),
                instanceId,
                installation.getExecutable().toString()));
        command.addAll(List.of(
                "-iwad",
                scenario.getGameWad().orElseGet(installation::getGameWad).toString()));
        scenario.getScenarioWad().ifPresent(wad -> command.addAll(List.of("-file", wad.toString())));
        // Aspect 3 is 4:3, and format 1 is RGB24.
        String options = """
                -config _vizdoom.ini +map %s -skill %s -width %s -height %s +vid_aspect 3 +fullscreen 0
                +viz_controlled 1 +viz_instance_id %s +use_mouse 0 -rngseed 0 +viz_render_mode %s +viz_noconsole 1
                +viz_screen_format 1 +viz_window_hidden 1 +viz_noxserver 1 -noidle -nojoy -nosound +viz_nosound 1
                """.formatted(
                        scenario.getMap(),
                        scenario.getSkill(),
                        DoomEngine.SCREEN_WIDTH,
                        DoomEngine.SCREEN_HEIGHT,
                        instanceId,
                        scenario.getRenderMode());
        command.addAll(List.of(options.strip().split("\\s+")));
        command.addAll(scenario.getGameArguments().stageFiles(tempDirectory));
        return command;
    }

    /** ViZDoom's client seeds a Mersenne Twister and passes its first output to the engine. */
    static int computeEngineSeed(int seed) {
        int second = 1_812_433_253 * (seed ^ (seed >>> 30)) + 1;
        int word = second;
        for (int i = 2; i <= 397; i++) {
            word = 1_812_433_253 * (word ^ (word >>> 30)) + i;
        }
        int joined = (seed & 0x8000_0000) | (second & 0x7FFF_FFFF);
        int y = word ^ (joined >>> 1) ^ (-(joined & 1) & 0x9908_B0DF);
        y ^= y >>> 11;
        y ^= (y << 7) & 0x9D2C_5680;
        y ^= (y << 15) & 0xEFC6_0000;
        return y ^ (y >>> 18);
    }

    @Override
    public String getDescription() {
        return version + " through JNI";
    }

    @Override
    public void startEpisode(int seed) {
        pressButton(Environment.NOOP_ACTION);
        try {
            requestQueue.send(COMMAND, "viz_set_seed " + Integer.toUnsignedString(computeEngineSeed(seed)));
            loadMap();
            while (memory.getTic() < scenario.getStartTic() && !memory.hasMapEnded()) {
                sendRequest(TIC);
            }
            sendRequest(UPDATE);
        } catch (IOException e) {
            throw process.closeWithError(e);
        }
        lastTic = Math.max(1, memory.getTic());
        readState();
    }

    /**
     * The engine ignores the command in some states, such as an intermission, so it is repeated until the tic counter
     * resets.
     */
    private void loadMap() throws IOException {
        for (int tic = 0; tic < MAX_MAP_LOAD_ATTEMPTS * MAP_LOAD_TICS; tic++) {
            if (tic % MAP_LOAD_TICS == 0) {
                requestQueue.send(COMMAND, "map " + scenario.getMap());
            }
            sendRequest(TIC);
            if (!memory.hasMapEnded() && memory.getTic() <= lastTic) {
                return;
            }
        }
        throw new EngineProcess.EngineException("the map " + scenario.getMap() + " does not start");
    }

    @Override
    public double advance(int button, int ticCount) {
        pressButton(button);
        int elapsedTics = 0;
        try {
            // An update renders the screen, so only the last tic requests one.
            while (elapsedTics < ticCount) {
                lastTic = memory.getTic() + 1;
                elapsedTics++;
                sendRequest(elapsedTics == ticCount ? TIC_AND_UPDATE : TIC);
                if (elapsedTics < ticCount && (memory.isPlayerDead() || memory.hasMapEnded())) {
                    sendRequest(UPDATE);
                    break;
                }
            }
        } catch (IOException e) {
            throw process.closeWithError(e);
        }
        double previousReward = scriptReward;
        readState();
        return scriptReward - previousReward + elapsedTics * livingReward - (status == Status.DEATH ? deathPenalty : 0);
    }

    private void pressButton(int button) {
        if (isClosed) {
            throw new IllegalStateException("The game is closed");
        }
        for (int i = 0; i < buttons.length; i++) {
            memory.setButtonPressed(buttons[i], i == button);
        }
    }

    private void readState() {
        status = memory.isPlayerDead() ? Status.DEATH : memory.hasMapEnded() ? Status.EXIT : Status.RUNNING;
        scriptReward = memory.getScriptReward();
        for (int i = 0; i < variables.length; i++) {
            variables[i] = memory.readVariable(ViZDoomEngine.VARIABLES.get(i));
        }
        // After an exit the engine renders its intermission screen, which is not an observation.
        if (!memory.hasMapEnded()) {
            memory.copyScreen(screen);
        }
    }

    private void sendRequest(int code) throws IOException {
        process.beginRequest();
        requestQueue.send(code);
        awaitDone();
        process.endRequest();
    }

    private void awaitDone() throws IOException {
        while (true) {
            // Read before receiving: the engine's last message may arrive just before it exits.
            boolean wasAlive = process.isAlive();
            int code = replyQueue.receive(POLL_MILLIS);
            if (code == DONE) {
                return;
            } else if (code == ERROR) {
                throw new EngineProcess.EngineException(replyQueue.getText());
            } else if (code != MessageQueue.NO_MESSAGE || !wasAlive) {
                throw new IOException("the engine ended");
            }
        }
    }

    @Override
    public Status getStatus() {
        return status;
    }

    @Override
    public RgbImage getScreen() {
        return screen;
    }

    @Override
    public double readVariable(GameVariable variable) {
        return variables[ViZDoomEngine.VARIABLES.indexOf(variable)];
    }

    @Override
    public void close() {
        isClosed = true;
        IOUtils.closeQuietly(process, memory, requestQueue, replyQueue);
    }
}
