package org.ventral.nodes.model;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.RgbImage;
import org.ventral.learn.extraction.LazyStimulus;

/** The values of the columns {@code model_hash} and {@code image_hash}: the first bytes of a SHA-256, in hexadecimal. */
final class ContentHashes {
    private static final int BYTE_COUNT = 8;

    private final Map<String, String> imageHashes = new ConcurrentHashMap<>();

    static String toModelHash(String sha256) {
        return sha256.substring(0, 2 * BYTE_COUNT);
    }

    /** Available once the image has been decoded through {@link #hashOnDecode}. */
    String getImageHash(String id) {
        return Objects.requireNonNull(imageHashes.get(id));
    }

    /** Wraps {@code stimuli} so that each image is hashed by the thread that decodes it, without a second decoding. */
    Iterator<LazyStimulus> hashOnDecode(Iterator<LazyStimulus> stimuli) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return stimuli.hasNext();
            }

            @Override
            public LazyStimulus next() {
                LazyStimulus stimulus = stimuli.next();
                return new LazyStimulus(stimulus.id(), () -> decodeAndHash(stimulus), stimulus.degrees());
            }
        };
    }

    private RgbImage decodeAndHash(LazyStimulus stimulus) {
        RgbImage image = stimulus.image().get();
        if (!imageHashes.containsKey(stimulus.id())) {
            MessageDigest digest = DigestUtils.getSha256Digest();
            digest.update(ByteBuffer.allocate(Integer.BYTES + Long.BYTES)
                    .putInt(image.width())
                    .putLong(Double.doubleToLongBits(stimulus.degrees()))
                    .array());
            imageHashes.put(stimulus.id(), formatHash(digest.digest(image.rgb())));
        }
        return image;
    }

    private static String formatHash(byte[] digest) {
        return HexFormat.of().formatHex(digest, 0, BYTE_COUNT);
    }
}
