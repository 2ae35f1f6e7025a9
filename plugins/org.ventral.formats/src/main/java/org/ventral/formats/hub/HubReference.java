package org.ventral.formats.hub;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ventral.core.InputException;

/** {@code hf:OWNER/NAME[@REVISION]}: a model repository, and a branch, a tag or a commit of it. */
public record HubReference(String owner, String name, String revision) {
    public static final String PREFIX = "hf:";

    private static final String DEFAULT_REVISION = "main";
    /** The parts become directory names in the cache, so none is empty or starts with a dot. */
    private static final String SEGMENT = "\\w[\\w.-]*";

    private static final Pattern SYNTAX = Pattern.compile(
            "(?i:" + PREFIX + ")(" + SEGMENT + ")/(" + SEGMENT + ")(?:@(" + SEGMENT + "(?:/" + SEGMENT + "){0,8}))?");

    public static boolean hasPrefix(String text) {
        return text.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    public static HubReference parse(String text) {
        Matcher matcher = SYNTAX.matcher(text);
        if (!matcher.matches()) {
            throw new InputException(
                    "'" + text
                            + "' is not of the form hf:OWNER/NAME or hf:OWNER/NAME@REVISION, such as hf:timm/resnet50.a1_in1k.");
        }
        return new HubReference(
                matcher.group(1), matcher.group(2), Objects.requireNonNullElse(matcher.group(3), DEFAULT_REVISION));
    }

    /** {@code OWNER/NAME}. */
    public String getRepository() {
        return owner + "/" + name;
    }

    /** Whether the revision is a whole commit hash, whose files never change. */
    boolean isPinned() {
        return isCommit(revision);
    }

    static boolean isCommit(String text) {
        return text.matches("[0-9a-f]{40}");
    }

    @Override
    public String toString() {
        return PREFIX + getRepository() + (revision.equals(DEFAULT_REVISION) ? "" : "@" + revision);
    }
}
