package org.ventral.neuro.simulation;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.ventral.core.RgbImage;

/** A striped shape on low-frequency noise. The shape is its category; position, size, angle and colours vary. */
public record GeneratedImage(String id, String category, RgbImage image) {
    public static final List<String> CATEGORIES =
            List.of("bar", "cross", "disc", "moon", "ring", "square", "star", "triangle");

    private static final int IMAGE_SIZE = 128;
    private static final int NOISE_GRID_SIZE = 6;

    /** Deterministic in {@code seed} and {@code index}. The category cycles with {@code index}. */
    public static GeneratedImage of(int seed, int index) {
        SplittableRandom random = new SplittableRandom(((long) seed << Integer.SIZE) + index).split();
        String category = CATEGORIES.get(index % CATEGORIES.size());
        RgbImage image = createBackground(random);
        paintShape(image, category, random);
        return new GeneratedImage(String.format(Locale.ROOT, "generated%d_%05d", seed, index), category, image);
    }

    private static RgbImage createBackground(SplittableRandom random) {
        RgbImage noise = RgbImage.createBlack(NOISE_GRID_SIZE, NOISE_GRID_SIZE);
        for (int offset = 0; offset < noise.rgb().length; offset += 3) {
            int gray = random.nextInt(85, 160);
            for (int channel = 0; channel < 3; channel++) {
                noise.rgb()[offset + channel] = (byte) (gray + random.nextInt(-15, 16));
            }
        }
        return noise.resize(IMAGE_SIZE, IMAGE_SIZE);
    }

    private static void paintShape(RgbImage image, String category, SplittableRandom random) {
        double centerX = IMAGE_SIZE * random.nextDouble(0.41, 0.59);
        double centerY = IMAGE_SIZE * random.nextDouble(0.41, 0.59);
        double radius = IMAGE_SIZE * random.nextDouble(0.27, 0.38);
        double angle = random.nextDouble(-0.35, 0.35);
        double cos = StrictMath.cos(angle) / radius;
        double sin = StrictMath.sin(angle) / radius;
        double stripeAngle = random.nextDouble(Math.PI);
        double frequency = 1 / random.nextDouble(8, 20);
        double stripeX = frequency * StrictMath.cos(stripeAngle);
        double stripeY = frequency * StrictMath.sin(stripeAngle);
        double contrast = random.nextDouble(0, 30);
        // Some shapes are dark, so that edge positions are not a linear function of the pixels.
        double gray = random.nextInt(5) == 0 ? 55 : 200;
        double[] color = random.doubles(3, gray - 25, gray + 25).toArray();
        byte[] rgb = image.rgb();
        for (int y = 0; y < IMAGE_SIZE; y++) {
            for (int x = 0; x < IMAGE_SIZE; x++) {
                double dx = x - centerX;
                double dy = y - centerY;
                double coverage = Math.min(
                        1, 0.5 - radius * getSignedDistance(category, cos * dx + sin * dy, cos * dy - sin * dx));
                if (coverage > 0) {
                    double phase = stripeX * dx + stripeY * dy;
                    double stripe = contrast * (4 * Math.abs(phase - Math.rint(phase)) - 1);
                    for (int channel = 0, offset = 3 * (y * IMAGE_SIZE + x); channel < 3; channel++, offset++) {
                        rgb[offset] =
                                (byte) (coverage * (color[channel] + stripe) + (1 - coverage) * (rgb[offset] & 0xFF));
                    }
                }
            }
        }
    }

    /** The approximate signed distance from a shape of radius 1; negative inside. */
    private static double getSignedDistance(String category, double x, double y) {
        return switch (category) {
            case "bar" -> getBoxDistance(x, y, 1, 0.3);
            case "cross" -> Math.min(getBoxDistance(x, y, 1, 0.24), getBoxDistance(x, y, 0.24, 1));
            case "disc" -> getCircleDistance(x, y, 0.8);
            case "moon" -> Math.max(getCircleDistance(x, y, 0.95), -getCircleDistance(x - 0.5, y, 0.75));
            case "ring" -> Math.max(getCircleDistance(x, y, 0.95), -getCircleDistance(x, y, 0.58));
            case "square" -> getBoxDistance(x, y, 0.75, 0.75);
            case "star" -> Math.min(getTriangleDistance(x, y), getTriangleDistance(x, -y));
            case "triangle" -> getTriangleDistance(x, y);
            default -> throw new IllegalArgumentException(category);
        };
    }

    private static double getBoxDistance(double x, double y, double halfWidth, double halfHeight) {
        return Math.max(Math.abs(x) - halfWidth, Math.abs(y) - halfHeight);
    }

    private static double getCircleDistance(double x, double y, double radius) {
        return Math.sqrt(x * x + y * y) - radius;
    }

    private static double getTriangleDistance(double x, double y) {
        return Math.max(y, Math.sqrt(0.75) * Math.abs(x) - 0.5 * y) - 0.52;
    }
}
