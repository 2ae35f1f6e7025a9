package org.knime.core.webui.page;

import java.util.function.Supplier;

public class Page {
    private Page() {}

    public static native RequireFromFileOrString create();

    public interface RequireFromFileOrString {
        RequireRelativePath fromString(StringSupplier a);
    }

    public interface RequireRelativePath {
        Page relativePath(String a);
    }

    public interface StringSupplier extends Supplier<String> {}
}
