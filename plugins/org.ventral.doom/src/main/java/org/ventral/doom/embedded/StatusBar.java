package org.ventral.doom.embedded;

import static org.ventral.doom.embedded.Camera.HEIGHT;
import static org.ventral.doom.embedded.Camera.WIDTH;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The status bar of a player with a pistol. Coordinates are on Doom's 320 x 200 screen. */
final class StatusBar {
    static final int TOP_ROW = 100;

    private static final Patch[] LARGE_DIGITS = loadDigits("STTNUM");
    private static final Patch[] SMALL_DIGITS = loadDigits("STYSNUM");

    /** For bullets, shells, rockets and cells. */
    private static final int[] MAX_AMMO = {200, 50, 50, 300};

    private final byte[] rgb;

    /** The static pixels of the bar. */
    private final byte[] background = new byte[(HEIGHT - TOP_ROW) * Framebuffer.STRIDE];

    private int displayedAmmo;
    private int displayedHealth;
    private @Nullable Patch displayedFace;

    StatusBar(byte[] rgb) {
        this.rgb = rgb;
        drawPatch(FreedoomAssets.getPatch("STBAR"), 0, 168);
        drawPatch(FreedoomAssets.getPatch("STTPRCNT"), 90, 171);
        drawPatch(FreedoomAssets.getPatch("STTPRCNT"), 221, 171);
        drawNumber(LARGE_DIGITS, 0, 221, 171);
        for (int row = 0; row < MAX_AMMO.length; row++) {
            if (row > 0) {
                drawNumber(SMALL_DIGITS, 0, 288, 173 + 6 * row);
            }
            drawNumber(SMALL_DIGITS, MAX_AMMO[row], 314, 173 + 6 * row);
        }
        drawPatch(FreedoomAssets.getPatch("STARMS"), 104, 168);
        for (int i = 0; i < 6; i++) {
            drawPatch(
                    i == 0 ? SMALL_DIGITS[2] : FreedoomAssets.getPatch("STGNUM" + (i + 2)),
                    111 + 12 * (i % 3),
                    172 + 10 * (i / 3));
        }
        System.arraycopy(rgb, Framebuffer.getOffset(0, TOP_ROW), background, 0, background.length);
    }

    private static Patch[] loadDigits(String font) {
        return IntStream.range(0, 10)
                .mapToObj(digit -> FreedoomAssets.getPatch(font + digit))
                .toArray(Patch[]::new);
    }

    /** Redraws the bar if a value has changed. */
    void update(int ammo, int health, Patch face) {
        if (ammo == displayedAmmo && health == displayedHealth && face.equals(displayedFace)) {
            return;
        }
        displayedAmmo = ammo;
        displayedHealth = health;
        displayedFace = face;
        System.arraycopy(background, 0, rgb, Framebuffer.getOffset(0, TOP_ROW), background.length);
        drawNumber(LARGE_DIGITS, ammo, 44, 171);
        drawNumber(LARGE_DIGITS, health, 90, 171);
        drawNumber(SMALL_DIGITS, ammo, 288, 173);
        drawPatch(face, 143, 168);
    }

    /** Draws {@code number} right-aligned at {@code right}. */
    private void drawNumber(Patch[] font, int number, int right, int y) {
        int x = right;
        int remainder = number;
        do {
            x -= font[0].width();
            drawPatch(font[remainder % 10], x, y);
            remainder /= 10;
        } while (remainder > 0);
    }

    private void drawPatch(Patch patch, int pointX, int pointY) {
        int left = (pointX - patch.left()) / 2;
        int right = Math.min(WIDTH, (pointX - patch.left() + patch.width()) / 2);
        int top = (pointY - patch.top()) * HEIGHT / 200;
        int bottom = Math.min(HEIGHT, top + patch.height() * HEIGHT / 200 + 1);
        for (int x = left; x < right; x++) {
            for (int y = top; y < bottom; y++) {
                int row = Math.max(0, (y - top) * 200 - 1) / HEIGHT;
                int index = row < patch.height() ? patch.pixels()[2 * (x - left) * patch.height() + row] : -1;
                if (index >= 0) {
                    Framebuffer.setPixel(rgb, Framebuffer.getOffset(x, y), FreedoomAssets.PALETTE.getColor(0, index));
                }
            }
        }
    }
}
