package org.ventral.core.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.InputException;
import org.ventral.core.columns.CandidateColumn.Content;

class ColumnClassifierTest {
    /** A name's prefix gives its content: {@code $} for text, {@code ?} for empty and {@code !} for selected. */
    private static List<CandidateColumn> parseHeader(String header) {
        List<String> names = splitList(header);
        return IntStream.range(0, names.size())
                .mapToObj(index -> new CandidateColumn(
                        index,
                        names.get(index).replaceFirst("^[$?!]", ""),
                        switch (names.get(index).charAt(0)) {
                            case '$' -> Content.TEXT;
                            case '?' -> Content.EMPTY;
                            case '!' -> Content.SELECTED;
                            default -> Content.NUMBERS;
                        }))
                .toList();
    }

    private static List<String> splitList(String text) {
        return text == null ? List.of() : List.of(text.split(","));
    }

    private static ColumnSelection selectNeuroids(String header, String regions, String patterns) {
        return ColumnClassifier.forNeuroids(parseHeader(header), splitList(regions))
                .select(splitList(patterns), "r.csv", "neuroid_columns");
    }

    private static ColumnSelection selectFeatures(String header, String patterns) {
        return ColumnClassifier.forFeatures(parseHeader(header))
                .select(splitList(patterns), "f.csv", "feature_columns");
    }

    private static String formatEntries(ColumnSelection selection) {
        return selection.columns().stream()
                .map(entry -> entry.name() + (entry.region().isEmpty() ? "" : "=" + entry.region()))
                .collect(Collectors.joining(","));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unit0,unit1,reaction_time,correct,pupil,eye_x,eye_y |     | unit0,unit1
            unit0,unit1,licks,weight,temperature                |     | unit0,unit1
            unit0,unit1,RT: ms,RT:ms,Lick rate: Hz,eye1,eye2    |     | unit0,unit1
            site,trial_time,sig001a,sig001b,sig002a             |     | sig001a,sig001b,sig002a
            0,1,2,contrast,?notes                               |     | 0,1,2
            day1_unit1,day2_unit1,trialNumber                   |     | day1_unit1,day2_unit1
            cellA,cellB,pos_x,pos_y                             |     | cellA,cellB
            unit1,$unit2,?unit3,$note1,$note2                   |     | unit1,unit2,unit3
            amplitude,trial                                     |     | amplitude
            V1,V2,V3,V4,V5,V6,V7,V8,V9                          | V4  | V1,V2,V3,V4,V5,V6,V7,V8,V9
            V4:1,V4: 2,?IT:left,size,pc1,pc2,eye:1,RT: ms       |     | V4:1=V4,V4: 2=V4,IT:left=IT
            Amygdala:left,Amygdala:right                        |     | Amygdala:left=Amygdala,Amygdala:right=Amygdala
            V4_1,IT_1                                           | IT  | V4_1=V4,IT_1=IT
            V1_1,v1_2,V2.1,IT7,unit3_V4,V4_mean                 |     | V1_1=V1,v1_2=V1,V2.1=V2,IT7=IT,unit3_V4=V4
            Amy_1,Amy_2,Hip_1,Hip_2                             | hip | Hip_1=Hip,Hip_2=Hip
            !Fz,!O1,O2,!pupil,weight,IT:1                       |     | Fz=all,O1=all,O2=all,pupil=all,IT:1=IT
            """)
    void selectsNeuroidsByStructure(String header, String regions, String expected) {
        assertThat(formatEntries(selectNeuroids(header, regions, null))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            alice,bob,licks                     | [alice, bob, licks]
            Fp1,Fp2,Fz,Cz                       | [Fp1, Fp2], [Fz, Cz]
            V1,V2,V3,V4,LOC                     | [V1, V2, V3, V4], [LOC]
            unit1,unit2,lfp1,lfp2               | [unit1, unit2], [lfp1, lfp2]
            u1_mean,u1_sem,u2_mean,u2_sem       | [u1_mean, u2_mean], [u1_sem, u2_sem]
            V4_1,V4_2,V4_3,Amy_1,Amy_2          | [V4_1, V4_2, V4_3], [Amy_1, Amy_2]
            unit1,unit2,lick:count              | [lick:count], [unit1, unit2]
            unit1,unit2,window:50               | [window:50], [unit1, unit2]
            roi1,roi2,FFA                       | [roi1, roi2], [FFA]
            V4:1,V4:2,loc1                      | [V4:1, V4:2], [loc1]
            V4:1,V4:2,stim:size                 | [V4:1, V4:2], [stim:size]
            """)
    void rejectsAmbiguousNeuroidNames(String header, String expectedGroups) {
        assertThatThrownBy(() -> selectNeuroids(header, null, null))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("r.csv", expectedGroups, "Set neuroid_columns");
        assertThat(selectNeuroids(header, null, "*").columns()).hasSameSizeAs(splitList(header));
    }

    @Test
    void rejectsTableWhoseColumnsAreRepetitions() {
        assertThatThrownBy(() -> selectNeuroids("trial1,trial2,trial3", null, null))
                .hasMessageContaining("no column of numbers that could hold a neuroid");
    }

    @Test
    void selectsByExactNameOrWildcard() {
        String header = "trial,pupil,$note,lfp1,unit1,unit2";

        assertThat(formatEntries(selectNeuroids(header, null, "*"))).isEqualTo("lfp1,unit1,unit2");
        assertThat(formatEntries(selectNeuroids(header, null, "Unit*,pupil"))).isEqualTo("pupil,unit1,unit2");
        assertThatThrownBy(() -> selectNeuroids(header, null, "cell*"))
                .hasMessageContainingAll("no neuroid column 'cell*'", "lfp1, unit1, unit2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            trial,f0,f1,f2,rt,rating,$name      |   | f0,f1,f2
            class_0,class_1,class,label         |   | class_0,class_1
            conv1:0,conv2:0,V4_energy           | * | conv1:0,conv2:0,V4_energy
            trial,luminance,contrast            |   | luminance,contrast
            trial,metallic,food,animal          | * | metallic,food,animal
            """)
    void selectsFeatures(String header, String patterns, String expected) {
        assertThat(formatEntries(selectFeatures(header, patterns))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"metallic,food,animal", "hog1,hog2,luminance,contrast"})
    void rejectsAmbiguousFeatureNames(String header) {
        assertThatThrownBy(() -> selectFeatures(header, null)).hasMessageContaining("Set feature_columns");
    }

    @Test
    void summaryListsSelectedAndExcludedColumns() {
        assertThat(selectNeuroids("n1,n2,n3,n4,n5,n6,n7,n8,n9,pupil,$note", null, null)
                        .formatSummary("Neuroid columns"))
                .isEqualTo("Neuroid columns (9): n1, n2, n3, ..., n8, n9."
                        + " Other numeric columns, treated as metadata (1): pupil.");
    }
}
