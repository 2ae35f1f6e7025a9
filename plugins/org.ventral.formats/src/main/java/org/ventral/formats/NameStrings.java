package org.ventral.formats;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares, sorts and formats the names of files, columns and stimuli. */
public final class NameStrings {
    /** Case-insensitive natural order: {@code img2} before {@code img10}. */
    public static final Comparator<String> NATURAL_ORDER = NameStrings::compareNaturally;

    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\h._-]+");
    private static final int MAX_LISTED_COUNT = 8;
    private static final int MAX_CHOICE_COUNT = 100;
    private static final int MAX_QUOTED_LENGTH = 60;

    private NameStrings() {}

    /** {@code Stimulus ID} and {@code stimulus-id} both give {@code stimulus_id}. */
    public static String toKey(String name) {
        // A Turkish keyboard or spreadsheet changes the case of i to a dotted capital, and of I to a dotless letter.
        String lowerCase = name.strip().replace('İ', 'i').replace('ı', 'i').toLowerCase(Locale.ROOT);
        return SEPARATORS.matcher(lowerCase).replaceAll("_");
    }

    /** Converts to NFC. macOS stores file names decomposed, and other systems composed. */
    public static String normalizeUnicode(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    public static String getFileName(Path file) {
        return normalizeUnicode(String.valueOf(file.toAbsolutePath().normalize().getFileName()));
    }

    /** The part of a path after its last slash. */
    public static String getLastSegment(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** In lower case and without the dot; empty if there is none. */
    public static String getExtension(String path) {
        int stemLength = removeExtension(path).length();
        return stemLength == path.length() ? "" : path.substring(stemLength + 1).toLowerCase(Locale.ROOT);
    }

    public static String removeExtension(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') + 1 ? path.substring(0, dot) : path;
    }

    /** Numbers from 1, zero-padded so that text order equals numeric order: {@code 0001}, {@code 0002}. */
    public static List<String> createNumberedNames(String prefix, int count) {
        int digits = getNumberWidth(count);
        return IntStream.rangeClosed(1, count)
                .mapToObj(Integer::toString)
                .map(number -> prefix + "0".repeat(digits - number.length()) + number)
                .toList();
    }

    /** The digit count of the numbers that {@link #createNumberedNames} generates for {@code count} names. */
    public static int getNumberWidth(int count) {
        return Math.max(4, Integer.toString(count).length());
    }

    /** Formats at most {@link #MAX_LISTED_COUNT} names for a message. */
    public static String formatList(Collection<String> names) {
        String first = names.stream()
                .limit(MAX_LISTED_COUNT)
                .map(NameStrings::abbreviate)
                .collect(Collectors.joining(", "));
        return names.size() > MAX_LISTED_COUNT ? first + " and " + (names.size() - MAX_LISTED_COUNT) + " more" : first;
    }

    /** Formats all of {@code names} for a message, where the user must choose among them. */
    public static String abbreviateAll(Collection<String> names) {
        return names.stream()
                .limit(MAX_CHOICE_COUNT)
                .map(NameStrings::abbreviate)
                .collect(Collectors.joining(", "));
    }

    /** Up to seven significant digits, without trailing zeros. */
    public static String formatNumber(double number) {
        return Double.isFinite(number)
                ? new BigDecimal(number, MathContext.DECIMAL32)
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(number);
    }

    /** Truncates {@code text} and replaces its control characters, for a single-line message. */
    public static String abbreviate(String text) {
        String start = text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
        return start.replaceAll("\\p{Cntrl}", " ");
    }

    private static int compareNaturally(String left, String right) {
        int leftIndex = 0;
        int rightIndex = 0;
        while (leftIndex < left.length() && rightIndex < right.length()) {
            int order;
            if (isDigit(left, leftIndex) && isDigit(right, rightIndex)) {
                int leftEnd = findEndOfDigits(left, leftIndex);
                int rightEnd = findEndOfDigits(right, rightIndex);
                order = 0;
                for (int digitPosition = Math.max(leftEnd - leftIndex, rightEnd - rightIndex);
                        digitPosition > 0 && order == 0;
                        digitPosition--) {
                    order = getDigitAt(left, leftIndex, leftEnd - digitPosition)
                            - getDigitAt(right, rightIndex, rightEnd - digitPosition);
                }
                leftIndex = leftEnd;
                rightIndex = rightEnd;
            } else {
                order = getSortRank(left.charAt(leftIndex++)) - getSortRank(right.charAt(rightIndex++));
            }
            if (order != 0) {
                return order;
            }
        }
        int lengthDifference = (left.length() - leftIndex) - (right.length() - rightIndex);
        return lengthDifference != 0 ? lengthDifference : left.compareTo(right);
    }

    /** The separator sorts first, so the files of directory {@code a} precede those of {@code a-b}. */
    private static int getSortRank(char character) {
        return character == '/' ? -1 : Character.toLowerCase(character);
    }

    private static char getDigitAt(String text, int start, int index) {
        return index < start ? '0' : text.charAt(index);
    }

    private static int findEndOfDigits(String text, int start) {
        int end = start;
        while (end < text.length() && isDigit(text, end)) {
            end++;
        }
        return end;
    }

    private static boolean isDigit(String text, int index) {
        return text.charAt(index) >= '0' && text.charAt(index) <= '9';
    }
}
