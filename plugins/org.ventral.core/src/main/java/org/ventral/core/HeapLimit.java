package org.ventral.core;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/** Checks allocations against {@code -Xmx}, which also limits direct buffers, and advises a sufficient value. */
public final class HeapLimit {
    private static final long MEGABYTE = 1L << 20;
    private static final long GIGABYTE = 1L << 30;

    /** The old generation, which must hold any large array, is two thirds of {@code -Xmx}. */
    private static final double GENERATION_FACTOR = 1.5;

    /** For all that is allocated besides the checked data. */
    private static final long BASE_BYTES = 256 * MEGABYTE;

    private static final double PHYSICAL_MEMORY_FRACTION = 0.75;

    private HeapLimit() {}

    /**
     * Throws if {@code bytes} exceeds {@code heapFraction} of the heap limit.
     *
     * @param subject starts the message, and ends with its verb: {@code "20 snapshots need"}
     * @param alternative another remedy, in lower case: {@code "keep fewer snapshots"}
     */
    public static void checkAllocation(String subject, double bytes, double heapFraction, String alternative) {
        double allowedBytes = heapFraction * Runtime.getRuntime().maxMemory();
        if (bytes > allowedBytes) {
            throw new InputException(subject + " " + formatMegabytes(bytes) + " of memory, and the heap limit allows "
                    + formatMegabytes(allowedBytes) + ". " + formatAdvice(bytes / heapFraction, alternative));
        }
    }

    /** The message for an {@link OutOfMemoryError}, where the required size is unknown. */
    public static String describeExhaustion() {
        double limit = (double) Runtime.getRuntime().maxMemory();
        return "Out of memory, with a heap limit of " + formatMegabytes(limit) + ". "
                + formatAdvice(limit, "use less data");
    }

    public static String formatMegabytes(double bytes) {
        return String.format(Locale.ROOT, "%,.0f MB", bytes / MEGABYTE);
    }

    /**
     * The {@code -Xmx} to advise, in bytes. A check covers only its own allocation, and a later one may be larger. So
     * the result is at least {@link #PHYSICAL_MEMORY_FRACTION} of {@code physicalBytes}: {@code -Xmx} is a limit, and
     * reserves no physical memory.
     */
    static long computeSufficientLimit(double requiredBytes, long physicalBytes) {
        long minimum = (long) Math.ceil((GENERATION_FACTOR * requiredBytes + BASE_BYTES) / MEGABYTE) * MEGABYTE;
        return Math.max(minimum, ((long) (PHYSICAL_MEMORY_FRACTION * physicalBytes / GIGABYTE)) * GIGABYTE);
    }

    private static String formatAdvice(double requiredBytes, String alternative) {
        // Inside a container or a Slurm job, this is the cgroup's limit.
        long physicalBytes =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        long limit = computeSufficientLimit(requiredBytes, physicalBytes);
        String size = limit % GIGABYTE == 0 ? limit / GIGABYTE + "g" : limit / MEGABYTE + "m";
        return "Put -Xmx" + size + " in JAVA_OPTS (for KNIME, in knime.ini)"
                + (limit > physicalBytes ? " on a machine with more than " + formatMegabytes((double) limit) : "")
                + ", or " + alternative + ".";
    }
}
