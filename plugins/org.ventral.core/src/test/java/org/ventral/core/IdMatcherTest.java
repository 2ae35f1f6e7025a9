package org.ventral.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdMatcherTest {
    @ParameterizedTest
    @CsvSource({
        "img1,IMG1.PNG,true",
        "img1.jpg,img1.png,true",
        "img1,C:\\lab\\img1.jpeg,true",
        "cat/1,stimuli/cat/001.png,true",
        "0001,1.0,true",
        "26,2.600000000000000000e+01,true",
        "caf\u00e9,cafe\u0301,true",
        "cat/1,dog/1,false",
        "cat/1,bobcat/1,false",
        "img.1,img.2,false",
        "0.5,0,false",
        "img1,img01,false",
        "1e10,10000000000,false"
    })
    void matchingIsSymmetric(String first, String second, boolean expected) {
        assertThat(new IdMatcher(List.of(first)).findIndex(second).isPresent()).isEqualTo(expected);
        assertThat(new IdMatcher(List.of(second)).findIndex(first).isPresent()).isEqualTo(expected);
    }

    @Test
    void exactMatchTakesPrecedence() {
        assertThat(new IdMatcher(List.of("a", "A", "7", "007")).matchAll(List.of("007", "A.png", "a")))
                .isEqualTo(Map.of("007", 3, "A.png", 1, "a", 0));
        assertThat(new IdMatcher(List.of("a")).matchAll(List.of("A", "a"))).isEqualTo(Map.of("a", 0));
    }

    @Test
    void rejectsIdsThatCollideAfterNormalization() {
        assertThatThrownBy(() -> new IdMatcher(List.of("7", "007")).findIndex("07"))
                .hasMessageContaining("'7' and '007' both match '07'");
        assertThatThrownBy(() -> new IdMatcher(List.of("1")).matchAll(List.of("train/1", "test/1")))
                .hasMessageContaining("'train/1' and 'test/1' both match '1'");
    }

    @Test
    void matchesStimulusByPath() {
        IdMatcher matcher = new IdMatcher(List.of("x", "y"), List.of("set/y.png", "set/z.png"));

        assertThat(matcher.matchAll(List.of("y.png", "z")))
                .containsEntry("z", 1)
                .containsEntry("y.png", 0);
        assertThat(matcher.findIndex("y")).hasValue(1);
    }
}
