package org.ventral.doom;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.ventral.core.ImageResizer;
import org.ventral.core.RgbImage;

/**
 * Resizes a 160 x 120 screen to 128 x 128, byte-identical to {@link ImageResizer} and several times faster. Not
 * thread-safe.
 *
 * <p>Each group of 5 pixels in a row becomes 4, so the horizontal pass has only two kernels and their mirror images.
 * With one array per position in the group, and a pixel per int (0xBBGGRR), each is a long element-wise loop that the JIT
 * compiler vectorises. The vertical weights are multiples of 1/32, so that pass needs only 16 bits per byte.
 */
final class ScreenResizer {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int GROUPS_PER_ROW = DoomEngine.SCREEN_WIDTH / 5;
    private static final int INTS_PER_ROW = 3 * GROUPS_PER_ROW;
    /** The arrays of one band fit the L1 cache. */
    private static final int BAND_HEIGHT = 20;

    private static final int GROUP_COUNT = BAND_HEIGHT * GROUPS_PER_ROW;
    private static final int EVEN_BYTES = 0x00FF00FF;

    /** By position in the group, and group. */
    private final int[][] inputs = new int[5][GROUP_COUNT];

    private final int[][] outputs = new int[4][GROUP_COUNT];
    /** The horizontal pass's result, as RGB bytes. */
    private final int[][] rows = new int[DoomEngine.SCREEN_HEIGHT][INTS_PER_ROW];

    private final int[] targetRow = new int[INTS_PER_ROW];

    private final RgbImage frame = RgbImage.createBlack(DoomGame.FRAME_SIZE, DoomGame.FRAME_SIZE);
    private final IntBuffer target =
            ByteBuffer.wrap(frame.rgb()).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();

    /** The result of the latest {@link #resize}. */
    RgbImage getFrame() {
        return frame;
    }

    void resize(RgbImage screen) {
        for (int top = 0; top < DoomEngine.SCREEN_HEIGHT; top += BAND_HEIGHT) {
            readBand(screen.rgb(), top);
            resizeBand();
            for (int y = 0; y < BAND_HEIGHT; y++) {
                packRow(y * GROUPS_PER_ROW, rows[top + y]);
            }
        }
        target.clear();
        for (int y = 0; y < DoomGame.FRAME_SIZE; y++) {
            // The source position of the row's centre, in 32nds of a row.
            int position = Math.max(0, 30 * y - 1);
            int upperRow = position / 32;
            blendRows(rows[upperRow], rows[Math.min(upperRow + 1, rows.length - 1)], position % 32, targetRow);
            target.put(targetRow);
        }
    }

    private void readBand(byte[] rgb, int top) {
        int[] first = inputs[0];
        int[] second = inputs[1];
        int[] third = inputs[2];
        int[] fourth = inputs[3];
        int[] fifth = inputs[4];
        int start = 3 * DoomEngine.SCREEN_WIDTH * top;
        for (int group = 0; group < GROUP_COUNT; group++) {
            int offset = start + 15 * group;
            first[group] = (int) INTS.get(rgb, offset);
            second[group] = (int) INTS.get(rgb, offset + 3);
            third[group] = (int) INTS.get(rgb, offset + 6);
            fourth[group] = (int) INTS.get(rgb, offset + 9);
            fifth[group] = (int) INTS.get(rgb, offset + 11) >>> 8;
        }
    }

    private void resizeBand() {
        System.arraycopy(inputs[4], 0, outputs[0], 1, GROUP_COUNT - 1);
        convolveThreeTaps(outputs[0], inputs[0], inputs[1]);
        convolveTwoTaps(inputs[1], inputs[2], outputs[1]);
        convolveTwoTaps(inputs[3], inputs[2], outputs[2]);
        System.arraycopy(inputs[0], 1, outputs[3], 0, GROUP_COUNT - 1);
        convolveThreeTaps(outputs[3], inputs[4], inputs[3]);
        // At the left and right edge, the outer tap is missing, which leaves the weights 3/4 and 1/4.
        for (int first = 0; first < GROUP_COUNT; first += GROUPS_PER_ROW) {
            int last = first + GROUPS_PER_ROW - 1;
            outputs[0][first] = blendBytes(inputs[0][first], inputs[1][first], 8);
            outputs[3][last] = blendBytes(inputs[4][last], inputs[3][last], 8);
        }
    }

    /** Overwrites {@code outer} with the weighted mean, by 1/13, 9/13 and 3/13. 5042 is 2^16 / 13, rounded up. */
    private static void convolveThreeTaps(int[] outer, int[] center, int[] inner) {
        for (int i = 0; i < GROUP_COUNT; i++) {
            int redAndBlue =
                    (outer[i] & EVEN_BYTES) + 9 * (center[i] & EVEN_BYTES) + 3 * (inner[i] & EVEN_BYTES) + 0x60006;
            int green = (outer[i] & 0xFF00) + 9 * (center[i] & 0xFF00) + 3 * (inner[i] & 0xFF00) + 0x600;
            outer[i] = (redAndBlue & 0xFFFF) * 5042 >>> 16
                    | green * 5042 >>> 16 & 0xFF00
                    | (redAndBlue >>> 16) * 5042 & 0xFF0000;
        }
    }

    /** The weighted mean, by 7/12 and 5/12. 1707 is 5/12 in 12 bits, which breaks ties as Pillow's 22 bits do. */
    private static void convolveTwoTaps(int[] near, int[] far, int[] result) {
        for (int i = 0; i < GROUP_COUNT; i++) {
            int red = 2389 * (near[i] & 0xFF) + 1707 * (far[i] & 0xFF) + 0x800;
            int green = 2389 * (near[i] & 0xFF00) + 1707 * (far[i] & 0xFF00) + 0x80000;
            int blue = 2389 * (near[i] >>> 12 & 0xFF0) + 1707 * (far[i] >>> 12 & 0xFF0) + 0x8000;
            result[i] = red >>> 12 | green >>> 12 & 0xFF00 | blue & 0xFF0000;
        }
    }

    /** Four pixels fill three ints. */
    private void packRow(int firstGroup, int[] row) {
        int[] first = outputs[0];
        int[] second = outputs[1];
        int[] third = outputs[2];
        int[] fourth = outputs[3];
        for (int i = 0; i < GROUPS_PER_ROW; i++) {
            int group = firstGroup + i;
            row[3 * i] = first[group] & 0xFFFFFF | second[group] << 24;
            row[3 * i + 1] = second[group] >>> 8 | third[group] << 16;
            row[3 * i + 2] = third[group] >>> 16 | fourth[group] << 8;
        }
    }

    private static void blendRows(int[] upper, int[] lower, int lowerWeight, int[] result) {
        for (int i = 0; i < INTS_PER_ROW; i++) {
            result[i] = blendBytes(upper[i], lower[i], lowerWeight);
        }
    }

    /** The weighted mean of each of the four bytes. {@code secondWeight} is in 32nds. */
    private static int blendBytes(int first, int second, int secondWeight) {
        int firstWeight = 32 - secondWeight;
        int even = firstWeight * (first & EVEN_BYTES) + secondWeight * (second & EVEN_BYTES) + 0x100010;
        int odd = firstWeight * (first >>> 8 & EVEN_BYTES) + secondWeight * (second >>> 8 & EVEN_BYTES) + 0x100010;
        return even >>> 5 & EVEN_BYTES | odd << 3 & ~EVEN_BYTES;
    }
}
