package org.ventral.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Arrays;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** For tests that a file reader handles corrupt input. */
public final class Fuzzing {
    private Fuzzing() {}

    /** A copy with 1 to 3 random bytes changed, and truncated with probability 1/4. */
    public static byte[] corruptBytes(byte[] file, long seed) {
        Random random = new Random(seed);
        byte[] copy = Arrays.copyOf(file, random.nextInt(4) == 0 ? 1 + random.nextInt(file.length) : file.length);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            copy[random.nextInt(copy.length)] = (byte) random.nextInt(256);
        }
        return copy;
    }

    /** Asserts that {@code reader} succeeds or throws an {@link InputException} with a single-line message. */
    public static void assertReadOrRejected(ThrowingCallable reader) {
        Throwable failure = catchThrowable(reader);
        if (failure != null) {
            assertThat(failure).isInstanceOf(InputException.class).hasMessageNotContaining("\n");
        }
    }
}
