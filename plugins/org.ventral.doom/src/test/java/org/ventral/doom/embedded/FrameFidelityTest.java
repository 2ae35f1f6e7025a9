package org.ventral.doom.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ventral.doom.embedded.Camera.HEIGHT;
import static org.ventral.doom.embedded.Camera.WIDTH;
import static org.ventral.doom.embedded.ViZDoomRecordings.filterRows;
import static org.ventral.doom.embedded.ViZDoomRecordings.getDouble;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.TestData;

/**
 * Renders each recorded state. Writes target/frames-SCENARIO.png with three rows: ViZDoom's frames, the embedded
 * engine's, and a mask of the differences.
 */
class FrameFidelityTest {
    private static final int WINDOW_SIZE = 7;

    /** The expected values are the measured ones, rounded to three decimals as in docs/doom-engine.md. */
    private static final double SSIM_TOLERANCE = 0.001;

    @ParameterizedTest
    @CsvSource({
        "simpler_basic, 0.996, 0.994",
        "defend_the_center, 0.987, 0.960",
        "predict_position, 0.994, 0.985",
        "take_cover, 0.988, 0.964",
        "my_way_home, 1.000, 0.999",
        "health_gathering, 0.999, 0.998"
    })
    void framesMatchViZDoom(String scenario, double expectedMeanSsim, double expectedMinSsim) throws IOException {
        List<CSVRecord> frames = filterRows(ViZDoomRecordings.readExternalTable("frames"), "scenario", scenario);
        List<CSVRecord> objects = ViZDoomRecordings.readExternalTable("frame_objects");
        List<CSVRecord> episodes = filterRows(
                filterRows(ViZDoomRecordings.readExternalTable("returns"), "scenario", scenario), "policy", "random");
        BufferedImage montage = new BufferedImage(frames.size() * WIDTH, 3 * HEIGHT, BufferedImage.TYPE_INT_RGB);
        double[] scores = new double[frames.size()];
        long identicalPixelCount = 0;
        for (int i = 0; i < frames.size(); i++) {
            CSVRecord frame = frames.get(i);
            int[] expected = ImageIO.read(TestData.getPath("reference/vizdoom/frames/" + frame.get("file"))
                            .toFile())
                    .getRGB(0, 0, WIDTH, HEIGHT, null, 0, WIDTH);
            long policySeed = Long.parseLong(
                    filterRows(episodes, "seed", frame.get("seed")).get(0).get("engine_seed"));
            EmbeddedEngine engine =
                    createRecordedState(frame, policySeed, filterRows(objects, "file", frame.get("file")));
            int[] actual = renderClosestAnimationFrame(engine, expected);
            int[] differences = IntStream.range(0, actual.length)
                    .map(index -> actual[index] == expected[index] ? 0 : -1)
                    .toArray();
            scores[i] = computeSsim(actual, expected);
            identicalPixelCount +=
                    Arrays.stream(differences).filter(pixel -> pixel == 0).count();
            montage.setRGB(i * WIDTH, 0, WIDTH, HEIGHT, expected, 0, WIDTH);
            montage.setRGB(i * WIDTH, HEIGHT, WIDTH, HEIGHT, actual, 0, WIDTH);
            montage.setRGB(i * WIDTH, 2 * HEIGHT, WIDTH, HEIGHT, differences, 0, WIDTH);
        }
        ImageIO.write(montage, "png", new File("target/frames-" + scenario + ".png"));
        var summary = Arrays.stream(scores).summaryStatistics();
        System.out.printf(
                "%s: mean SSIM %.3f, lowest %.3f, %.1f%% of pixels identical%n",
                scenario,
                summary.getAverage(),
                summary.getMin(),
                100.0 * identicalPixelCount / frames.size() / WIDTH / HEIGHT);
        assertThat(summary.getAverage()).isGreaterThan(expectedMeanSsim - SSIM_TOLERANCE);
        assertThat(summary.getMin()).isGreaterThan(expectedMinSsim - SSIM_TOLERANCE);
    }

    /**
     * The recording has no weapon state, so the policy is replayed in an empty level to restore it. It has no animation
     * states either: each object is in its first.
     */
    private static EmbeddedEngine createRecordedState(CSVRecord frame, long policySeed, List<CSVRecord> objects) {
        EmbeddedEngine engine = new EmbeddedEngine(frame.get("scenario"));
        GameWorld world = engine.getWorld();
        PlayerController player = world.player;
        Random policy = new Random(policySeed);
        for (int step = 0; step < getDouble(frame, "step"); step++) {
            world.actors.retainAll(List.of(player.actor));
            engine.advance(policy.nextInt(engine.getButtons().size()), 4);
        }
        world.actors.retainAll(List.of(player.actor));
        player.setPosition(getDouble(frame, "x"), getDouble(frame, "y"), ViZDoomRecordings.getAngle(frame));
        player.eyeZ = getDouble(frame, "camera_z");
        player.actor.health = (int) getDouble(frame, "health");
        player.displayedHealth = player.actor.health;
        for (CSVRecord object : objects) {
            ActorType type = ViZDoomRecordings.getActorType(object);
            if (type != null) {
                world.spawnActor(type, getDouble(object, "x"), getDouble(object, "y"), getDouble(object, "z")).angle =
                        ViZDoomRecordings.getAngle(object);
            }
        }
        return engine;
    }

    /** ViZDoom animates textures by the wall clock, so a recorded frame may show any phase. */
    private static int[] renderClosestAnimationFrame(EmbeddedEngine engine, int[] expected) {
        int[] best = renderPixels(engine);
        for (int phase = 1; phase < 4 && engine.getWorld().player.weaponState == null; phase++) {
            engine.getWorld().tic += Texture.TICS_PER_FRAME;
            int[] other = renderPixels(engine);
            best = computeSsim(other, expected) > computeSsim(best, expected) ? other : best;
        }
        return best;
    }

    private static int[] renderPixels(EmbeddedEngine engine) {
        byte[] rgb = engine.getScreen().rgb();
        return IntStream.range(0, WIDTH * HEIGHT)
                .map(i -> 0xff000000 | (rgb[3 * i] & 255) << 16 | (rgb[3 * i + 1] & 255) << 8 | rgb[3 * i + 2] & 255)
                .toArray();
    }

    /** Wang et al. (2004), over uniform 7x7 windows, averaged over the three channels. */
    private static double computeSsim(int[] a, int[] b) {
        double total = 0;
        int windowCount = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            for (int y = 0; y + WINDOW_SIZE <= HEIGHT; y++) {
                for (int x = 0; x + WINDOW_SIZE <= WIDTH; x++) {
                    total += computeSsim(a, b, y * WIDTH + x, shift);
                    windowCount++;
                }
            }
        }
        return total / windowCount;
    }

    private static double computeSsim(int[] a, int[] b, int corner, int shift) {
        int sumA = 0;
        int sumB = 0;
        int squares = 0;
        int products = 0;
        for (int row = corner; row < corner + WINDOW_SIZE * WIDTH; row += WIDTH) {
            for (int index = row; index < row + WINDOW_SIZE; index++) {
                int p = a[index] >> shift & 255;
                int q = b[index] >> shift & 255;
                sumA += p;
                sumB += q;
                squares += p * p + q * q;
                products += p * q;
            }
        }
        double n = WINDOW_SIZE * WINDOW_SIZE;
        double meanProduct = sumA / n * sumB / n;
        double meanSquares = Math.pow(sumA / n, 2) + Math.pow(sumB / n, 2);
        double covariance = (products - n * meanProduct) / (n - 1);
        double variances = (squares - n * meanSquares) / (n - 1);
        double c1 = Math.pow(0.01 * 255, 2);
        double c2 = Math.pow(0.03 * 255, 2);
        return (2 * meanProduct + c1) * (2 * covariance + c2) / ((meanSquares + c1) * (variances + c2));
    }
}
