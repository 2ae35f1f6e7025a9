package org.ventral.model.pretrained;

import org.ventral.core.InputException;

/** A repository that is intact, but holds no network that Ventral can build. An ONNX file in it may still work. */
public final class UnsupportedModelException extends InputException {
    private static final long serialVersionUID = 1L;

    UnsupportedModelException(String message) {
        super(message);
    }
}
