package org.ventral.doom.vizdoom;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.ventral.core.Environment.Status;
import org.ventral.core.RgbImage;
import org.ventral.doom.DoomEngine;
import org.ventral.doom.GameVariable;

/** Controls ViZDoom's Python package over a pair of pipes to {@code driver.py}. */
final class PythonTransport implements EngineTransport {
    private static final int NEW_EPISODE = -2;
    private static final int VERSION_BYTES = 32;
    private static final List<Status> STATUSES = List.of(Status.RUNNING, Status.DEATH, Status.EXIT);
    private static final int REWARD_OFFSET = Integer.BYTES;
    private static final int VARIABLES_OFFSET = REWARD_OFFSET + Double.BYTES;

    private final ByteBuffer request = ByteBuffer.allocate(2 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final ByteBuffer reply = ByteBuffer.allocate(
                    VARIABLES_OFFSET + Double.BYTES * ViZDoomEngine.VARIABLES.size())
            .order(ByteOrder.LITTLE_ENDIAN);
    private final RgbImage screen = RgbImage.createBlack(DoomEngine.SCREEN_WIDTH, DoomEngine.SCREEN_HEIGHT);
    private final EngineProcess process;
    private final String version;

    PythonTransport(ViZDoomInstallation installation, String python, ScenarioFile scenario, Duration timeout)
            throws IOException {
        process = new EngineProcess(
                tempDirectory -> createCommand(installation, python, scenario, tempDirectory), timeout);
        byte[] handshake = new byte[VERSION_BYTES];
        try {
            readFully(handshake);
        } catch (IOException e) {
            throw process.closeWithError(e);
        }
        process.endRequest();
        version = SharedMemory.decodeCString(ByteBuffer.wrap(handshake));
    }

    private static List<String> createCommand(
            ViZDoomInstallation installation, String python, ScenarioFile scenario, Path tempDirectory)
            throws IOException {
        Files.writeString(tempDirectory.resolve("scenario.cfg"), scenario.formatForPython(tempDirectory));
        return List.of(
                python,
                EngineProcess.copyScript("driver.py", tempDirectory),
                tempDirectory.toString(),
                String.valueOf(installation.directory().getParent()),
                scenario.getScenarioWad().map(Path::toString).orElse(""),
                scenario.getGameWad().map(Path::toString).orElse(""));
    }

    @Override
    public String getDescription() {
        return version + " through Python";
    }

    @Override
    public void startEpisode(int seed) {
        sendRequest(NEW_EPISODE, seed);
    }

    @Override
    public double advance(int button, int ticCount) {
        sendRequest(button, ticCount);
        return reply.getDouble(REWARD_OFFSET);
    }

    private void sendRequest(int code, int argument) {
        process.beginRequest();
        try {
            process.getRequestStream()
                    .write(request.putInt(0, code)
                            .putInt(Integer.BYTES, argument)
                            .array());
            process.getRequestStream().flush();
            readFully(reply.array());
            // The package has no frame after a death or an exit, so the previous frame is kept.
            if (getStatus() == Status.RUNNING) {
                readFully(screen.rgb());
            }
        } catch (IOException e) {
            throw process.closeWithError(e);
        }
        process.endRequest();
    }

    private void readFully(byte[] bytes) throws IOException {
        if (process.getReplyStream().readNBytes(bytes, 0, bytes.length) < bytes.length) {
            throw new IOException("its Python process crashed or was killed");
        }
    }

    @Override
    public Status getStatus() {
        return STATUSES.get(reply.getInt(0));
    }

    @Override
    public RgbImage getScreen() {
        return screen;
    }

    @Override
    public double readVariable(GameVariable variable) {
        return reply.getDouble(VARIABLES_OFFSET + Double.BYTES * ViZDoomEngine.VARIABLES.indexOf(variable));
    }

    @Override
    public void close() {
        process.close();
    }
}
