package org.ventral.model.spec;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.simple.RandomSource;
import org.jspecify.annotations.Nullable;

/**
 * The values of a network's parameters and running statistics.
 *
 * @param arrays one for each of {@link ModelSpec#getParameters()}; shared, and never modified
 */
public record Weights(ModelSpec spec, List<float[]> arrays) {
    /** Replaces the default initialisation of some parameters. */
    public interface Initializer {
        /** Returns null to keep the default. */
        float @Nullable [] drawValues(ParameterSpec parameter, UniformRandomProvider random);
    }

    public Weights {
        arrays = List.copyOf(arrays);
        List<Integer> expectedSizes = spec.getParameters().stream()
                .map(parameter -> parameter.spec().getSize())
                .toList();
        List<Integer> sizes = arrays.stream().map(array -> array.length).toList();
        if (!sizes.equals(expectedSizes)) {
            throw new IllegalArgumentException(
                    "The array sizes are " + sizes + ", but the spec needs " + expectedSizes);
        }
    }

    /** Draws the layers in order from one generator, so specs that begin alike begin with the same weights. */
    public static Weights initialize(ModelSpec spec, long seed) {
        return initialize(spec, seed, (parameter, random) -> null);
    }

    public static Weights initialize(ModelSpec spec, long seed, Initializer initializer) {
        UniformRandomProvider random = RandomSource.XO_SHI_RO_256_PP.create(seed);
        List<float[]> arrays = new ArrayList<>();
        for (Layer layer : spec.getLayers()) {
            List<Shape> inputs = spec.getInputShapes(layer);
            List<ParameterSpec> parameters = layer.operation().getParameters(inputs);
            List<float[]> defaults = layer.operation().initializeParameters(inputs, random);
            for (int i = 0; i < parameters.size(); i++) {
                arrays.add(
                        Objects.requireNonNullElse(initializer.drawValues(parameters.get(i), random), defaults.get(i)));
            }
        }
        return new Weights(spec, arrays);
    }

    /** Reads what {@link #write} wrote for the same spec. */
    public static Weights read(ModelSpec spec, DataInput in) throws IOException {
        List<float[]> arrays = new ArrayList<>();
        for (ModelSpec.Parameter parameter : spec.getParameters()) {
            arrays.add(FloatStreams.read(in, new float[parameter.spec().getSize()]));
        }
        return new Weights(spec, arrays);
    }

    /** Writes the arrays as big-endian floats, without the spec. */
    public void write(DataOutput out) throws IOException {
        for (float[] array : arrays) {
            FloatStreams.write(out, array);
        }
    }

    /** The same arrays, for a spec with parameters of the same sizes. */
    public Weights withSpec(ModelSpec newSpec) {
        return new Weights(newSpec, arrays);
    }

    /** A SHA-256 of the values, without the spec. */
    public String computeHash() throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        write(new DataOutputStream(new DigestOutputStream(OutputStream.nullOutputStream(), digest)));
        return HexFormat.of().formatHex(digest.digest());
    }

    public float[] get(Layer layer, String parameterName) {
        return arrays.get(spec.findParameter(layer, parameterName).orElseThrow().index());
    }
}
