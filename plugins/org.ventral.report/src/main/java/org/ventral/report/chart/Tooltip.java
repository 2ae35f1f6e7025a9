package org.ventral.report.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.InputException;

/**
 * The text that a view shows while the pointer is in a rectangle of a figure. The coordinates are fractions of the
 * figure's width and height.
 *
 * @param text untrusted, like a figure's title
 */
public record Tooltip(
        @SerializedName("x") float x,
        @SerializedName("y") float y,
        @SerializedName("width") float width,
        @SerializedName("height") float height,
        @SerializedName("text") String text) {
    private static final Gson JSON = new Gson();
    private static final MathContext PRECISION = new MathContext(3);

    static byte[] encodeAll(List<Tooltip> tooltips) {
        return JSON.toJson(tooltips).getBytes(UTF_8);
    }

    static List<Tooltip> decodeAll(byte[] json) {
        try {
            return List.of(JSON.fromJson(new String(json, UTF_8), Tooltip[].class));
        } catch (JsonParseException e) {
            throw new InputException("The tooltips of a figure are corrupt. Create the figure again.", e);
        }
    }

    /** Joins the labels that are not empty. */
    static String joinLabels(String... labels) {
        return Stream.of(labels).filter(label -> !label.isEmpty()).distinct().collect(Collectors.joining(", "));
    }

    /** {@code value}, followed by the interval from {@code low} to {@code high} if that is finite and not empty. */
    static String formatEstimate(double value, double low, double high) {
        boolean hasInterval = Double.isFinite(high - low) && high > low;
        return formatNumber(value) + (hasInterval ? " [" + formatNumber(low) + ", " + formatNumber(high) + "]" : "");
    }

    /** Three significant digits, or all digits of the integer part. {@code value} must be finite. */
    static String formatNumber(double value) {
        return Math.abs(value) >= 100
                ? Long.toString(Math.round(value))
                : new BigDecimal(value, PRECISION).stripTrailingZeros().toPlainString();
    }
}
