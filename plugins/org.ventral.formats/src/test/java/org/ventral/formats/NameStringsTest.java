package org.ventral.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class NameStringsTest {
    @Test
    void sortsNumbersByValueAndGroupsDirectories() {
        List<String> ordered =
                List.of("a/2", "a/10", "a-b/1", "img.png", "img02", "img2", "IMG3", "img10", "img" + "9".repeat(30));
        List<String> shuffled = new ArrayList<>(ordered);
        Collections.shuffle(shuffled, new Random(1));

        shuffled.sort(NameStrings.NATURAL_ORDER);

        assertThat(shuffled).isEqualTo(ordered);
    }

    @Property(seed = "1", tries = 200)
    void naturalOrderIsTotal(
            @ForAll @Size(12) List<@Chars({'0', '1', '9', 'a', 'A', '/', '.'}) @StringLength(max = 4) String> names) {
        List<String> sorted =
                names.stream().distinct().sorted(NameStrings.NATURAL_ORDER).toList();

        for (int i = 0; i < sorted.size(); i++) {
            for (int j = 0; j < sorted.size(); j++) {
                assertThat(Integer.signum(NameStrings.NATURAL_ORDER.compare(sorted.get(i), sorted.get(j))))
                        .isEqualTo(Integer.compare(i, j));
            }
        }
    }
}
