package org.ventral.formats.rdm;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/** What an RDM was measured in. A component is empty where the file does not give it. */
record RdmLabel(String region, String subject, String session) {
    static final RdmLabel NONE = new RdmLabel("", "", "");

    private static final String SEPARATORS = " _-./:";
    private static final Pattern SUBJECT = Pattern.compile(
            "(?i)(?<![a-z\\d])(sub-[a-z\\d]+|(s|p|sub|subj|subject|participant|monkey|animal)[ _:-]*\\d+)(?![a-z\\d])");
    private static final Pattern SESSION = Pattern.compile("(?i)(?<![a-z\\d])(ses|sess|session|run)[ _:-]*\\d+");

    /** What varies along an axis of a stack. */
    enum Role {
        REGION("region", "regions", "roi", "rois", "area", "areas"),
        SUBJECT("subject", "subjects", "subj", "sub", "subject_id", "participant", "participants"),
        SESSION("session", "sessions", "run", "runs");

        private final List<String> names;

        Role(String... names) {
            this.names = List.of(names);
        }

        static Role parse(String name) {
            for (Role role : values()) {
                if (role.hasName(name)) {
                    return role;
                }
            }
            throw new InputException(
                    "'" + NameStrings.abbreviate(name) + "' is not an axis of a stack of RDMs. Set axes"
                            + " to a list of subject, region and session, without the axes of the matrix itself.");
        }

        boolean hasName(String name) {
            return names.contains(NameStrings.toKey(name));
        }

        RdmLabel createLabel(String value) {
            return new RdmLabel(
                    this == REGION ? value : "", this == SUBJECT ? value : "", this == SESSION ? value : "");
        }
    }

    /**
     * Parses the names of the RDMs of one stack: {@code region | subject | session}, as the MATLAB RSA toolbox writes
     * them, or names with tokens such as {@code sub-01} and {@code session2}. The rest is the region, if it varies.
     */
    static List<RdmLabel> parseNames(List<String> names) {
        if (names.stream().allMatch(name -> name.contains("|"))) {
            return names.stream()
                    .map(name -> (name + "|").split("\\|", 3))
                    .map(fields -> new RdmLabel(fields[0].strip(), fields[1].strip(), fields[2].strip()))
                    .toList();
        }
        List<RdmLabel> labels = names.stream().map(RdmLabel::parseName).toList();
        boolean isOneRegion = labels.stream().map(RdmLabel::region).distinct().count() == 1;
        return labels.stream()
                .map(label -> isOneRegion ? new RdmLabel("", label.subject, label.session) : label)
                .toList();
    }

    /** The label of an RDM that has this one along an outer axis and {@code inner} along an inner axis. */
    RdmLabel join(RdmLabel inner) {
        return new RdmLabel(
                (region + " " + inner.region).strip(),
                (subject + " " + inner.subject).strip(),
                (session + " " + inner.session).strip());
    }

    private static RdmLabel parseName(String name) {
        Matcher subject = SUBJECT.matcher(name);
        Matcher session = SESSION.matcher(name);
        String rest = SESSION.matcher(SUBJECT.matcher(name).replaceFirst("")).replaceFirst("");
        return new RdmLabel(
                StringUtils.strip(rest, SEPARATORS),
                subject.find() ? subject.group() : "",
                session.find() ? session.group() : "");
    }
}
