package org.ventral.neuro.split;

import java.util.stream.IntStream;

/**
 * The shuffles of NumPy's {@code RandomState(seed)}: MT19937 (Matsumoto and Nishimura, 1998). Commons RNG's generator
 * cannot serve, because it lacks the seeding from a single integer that NumPy uses.
 */
final class NumpyRandom {
    private static final int STATE_SIZE = 624;
    private static final int SHIFT = 397;

    private final int[] state = new int[STATE_SIZE];
    private int position;

    NumpyRandom(int seed) {
        state[0] = seed;
        for (int i = 1; i < STATE_SIZE; i++) {
            state[i] = 1812433253 * (state[i - 1] ^ (state[i - 1] >>> 30)) + i;
        }
    }

    int[] nextPermutation(int size) {
        return shuffle(IntStream.range(0, size));
    }

    int[] shuffle(IntStream values) {
        int[] items = values.toArray();
        for (int i = items.length - 1; i > 0; i--) {
            int other = nextIntAtMost(i);
            int item = items[i];
            items[i] = items[other];
            items[other] = item;
        }
        return items;
    }

    private int nextIntAtMost(int limit) {
        int mask = -1 >>> Integer.numberOfLeadingZeros(limit);
        int draw;
        do {
            draw = nextInt() & mask;
        } while (draw > limit);
        return draw;
    }

    private int nextInt() {
        int nextPosition = (position + 1) % STATE_SIZE;
        int joined = (state[position] & 0x80000000) | (state[nextPosition] & 0x7fffffff);
        int word = state[(position + SHIFT) % STATE_SIZE] ^ (joined >>> 1) ^ (-(joined & 1) & 0x9908b0df);
        state[position] = word;
        position = nextPosition;
        word ^= word >>> 11;
        word ^= (word << 7) & 0x9d2c5680;
        word ^= (word << 15) & 0xefc60000;
        return word ^ (word >>> 18);
    }
}
