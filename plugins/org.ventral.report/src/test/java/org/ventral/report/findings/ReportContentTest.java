package org.ventral.report.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ventral.core.table.AgentSchemas;
import org.ventral.core.table.BrainSchemas;
import org.ventral.core.table.ClassifierSchemas;
import org.ventral.core.table.GraphSchemas;
import org.ventral.core.table.TableSchema;
import org.ventral.report.chart.Figure;

class ReportContentTest {
    /** Parses comma-separated {@code lines}; numeric fields become numbers. */
    private static ReportTable createTable(TableSchema schema, String header, String... lines) {
        ReportTable table =
                new ReportTable("table", ReportSections.findTableKind(schema::equals), List.of(header.split(",")));
        for (String line : lines) {
            table.addRow(Arrays.stream(line.split(",", -1))
                    .<Object>map(field -> field.isEmpty()
                            ? null
                            : field.matches("-?\\d+")
                                    ? (Object) Integer.valueOf(field)
                                    : field.matches("-?[.\\d]+") ? (Object) Double.valueOf(field) : field)
                    .toList());
        }
        return table;
    }

    private static List<String> getFindingTexts(ReportTable... tables) {
        return ReportContent.of(List.of(tables), List.of()).getFindings().stream()
                .map(Finding::text)
                .toList();
    }

    @Test
    void rankingUsesLastStepAndSkipsMissingScores() {
        ReportTable scores = createTable(
                BrainSchemas.SCORES,
                "model,step,layer,region,raw",
                "agent,100,conv1,V4,.9",
                "agent,200,conv1,V4,.2",
                "agent,200,fc,V4,",
                "pixels,,pixels,V4,.3");

        assertThat(getFindingTexts(scores))
                .containsExactly("In V4, pixels ranks first with r = 0.300 at pixels. Next is agent (0.200 at conv1).");
    }

    @Test
    void bestLayersTableIsPreferredUnlessItOmitsModel() {
        String header = "model,layer,region,raw";
        ReportTable best = createTable(BrainSchemas.BEST_LAYERS, header, "a,conv1,V4,.3");

        assertThat(getFindingTexts(createTable(BrainSchemas.SCORES, header, "a,conv2,V4,.4"), best)
                        .get(0))
                .contains("0.300 at conv1");
        assertThat(getFindingTexts(createTable(BrainSchemas.SCORES, header, "a,conv2,V4,.4", "b,fc,V4,.5"), best)
                        .get(0))
                .contains("b ranks first");
    }

    @Test
    void rankingUsesTheGroupInsteadOfItsSubjects() {
        ReportTable scores = createTable(
                BrainSchemas.SCORES,
                "model,layer,region,raw,subject,subjects",
                "a,fc,V4,.3,,2",
                "a,fc,V4,.1,S1,1",
                "a,fc,V4,.5,S2,1");

        assertThat(getFindingTexts(scores))
                .singleElement()
                .asString()
                .contains("0.300 at fc")
                .doesNotContain("run 2");
    }

    @Test
    void scoresOverTimeGivePeakLatenciesInsteadOfARanking() {
        ReportTable scores = createTable(
                BrainSchemas.SCORES,
                "model,layer,region,raw,time_start,time_end,peak_latency,peak_low,peak_high",
                "a,conv1,V4,.4,0,25,12.5,12.5,37.5",
                "a,conv1,V4,.3,25,55,12.5,12.5,37.5",
                "a,fc,V4,.1,0,25,40,40,40",
                "a,fc,V4,.6,25,55,40,40,40");

        assertThat(getFindingTexts(scores))
                .containsExactly(
                        "a: peak latency in V4 is 12.5 for conv1 (12.5 to 37.5; r = 0.400) and 40 for fc (40 to 40; r = 0.600).");
    }

    @Test
    void seedsHaveAnIntervalAndTheirOwnFindings() {
        ReportTable episodes = createTable(
                AgentSchemas.EVALUATION_EPISODES,
                "sweep_seed,engine,episode,return,seed",
                "1,x,0,10,1",
                "1,x,1,20,1",
                "2,x,0,-5,2",
                "2,x,1,-5,2");

        assertThat(getFindingTexts(episodes))
                .containsExactly(
                        // 5 ± 10 x t(0.975, 1)
                        "Over 2 seeds, the mean return was 5.00 (95% interval -122.06 to 132.06).",
                        "seed 1: the mean return over 2 episodes of play was 15.0 ± 5.0 (standard error).",
                        "seed 2: the mean return over 2 episodes of play was -5.0 ± 0.0 (standard error).");
    }

    @Test
    void runsWithEqualKeysAreNumbered() {
        assertThat(getFindingTexts(createTable(AgentSchemas.EVALUATION_EPISODES, "episode,return", "0,1", "0,3")))
                .containsExactly(
                        "run 1: the return of one episode was 1.0.", "run 2: the return of one episode was 3.0.");
    }

    @Test
    void trainingFindingComparesFirstAndLastEpisodes() {
        String[] lines =
                IntStream.range(0, 20).mapToObj(i -> i + "," + i + ",agent").toArray(String[]::new);

        assertThat(getFindingTexts(createTable(AgentSchemas.TRAINING_EPISODES, "episode,return,model", lines))
                        .get(0))
                .contains("from 0.5 in the first 2 of 20 episodes to 18.5 in the last 2.");
    }

    @Test
    void differenceIsSignificantOnlyIfIntervalExcludesZero() {
        ReportTable comparison = createTable(
                BrainSchemas.COMPARISON,
                "model,baseline,region,difference,low,high",
                "a,untrained,V4,.1,.05,.15",
                "b,untrained,V4,.1,-.05,.25",
                "c,untrained,V4,-.1,-.15,-.05");

        assertThat(getFindingTexts(comparison))
                .containsExactly("Against untrained in V4, a (+0.100) is reliably higher; c (-0.100) is reliably lower;"
                        + " b (+0.100) is not reliably different.");
    }

    @Test
    void accuracyAndEdgesAreReported() {
        ReportTable metrics = createTable(
                ClassifierSchemas.METRICS,
                "model,split,label,images,accuracy",
                "net,test,all classes,1000,.543",
                "net,test,cat,100,.9");
        ReportTable edges = createTable(
                GraphSchemas.EDGES, "source,target,probability,selected", "V1,V2,.9,true", "V1,V4,.2,false");

        assertThat(getFindingTexts(metrics, edges))
                .containsExactlyInAnyOrder(
                        "net: 54.3% of 1,000 test images were classified correctly.",
                        "The learned graph links 1 of the 2 pairs of regions, with these probabilities: V1–V2 (0.90).");
    }

    @Test
    void betterBaselineGraphIsListedFirst() {
        ReportTable methods = createTable(
                GraphSchemas.METHODS,
                "method,test_r,test_mse,mse_gap,mse_gap_error",
                "learned,.5,.75,0,0",
                "empty,0,1,.25,.01",
                "exhaustive,.5,.75,0,0",
                "full,.5,.749,-.001,.01",
                "correlation,.6,.7,-.05,.01");

        assertThat(getFindingTexts(methods).get(0))
                .endsWith("error of 0.7500. Better by over two standard errors: correlation (-0.0500)."
                        + " Better, but within noise: full (-0.0010). Graphs with the same error: exhaustive (+0.0000)."
                        + " Worse by over two standard errors: empty (+0.2500).");
    }

    @Test
    void stepsBeforeFirstUpdateBelongToOneRun() {
        assertThat(RunRows.groupByRun(createTable(
                        AgentSchemas.CURVE, "updates,steps,loss,model", "0,100,,a", "0,200,,a", "25,300,.1,a")))
                .hasSize(1);
    }

    @Test
    void tableWithoutRequiredColumnsReportsOnlyItsSize() {
        assertThat(getFindingTexts(createTable(BrainSchemas.SCORES, "model,Mean(raw)", "a,.3")))
                .containsExactly("table has 1 row and 2 columns.");
    }

    @Test
    void ceilingIsOnTheScaleOfRAndSampleSizesAreGiven() {
        ReportTable scores = createTable(
                BrainSchemas.SCORES, "model,layer,region,raw,ceiling,stimuli,neuroids", "a,fc,V4,.529,.737,1200,50");

        assertThat(getFindingTexts(scores))
                .containsExactly(
                        "In V4, a reaches r = 0.529 at fc, against a ceiling of r = 0.858.",
                        "The scores are based on 1,200 stimuli and 50 neuroids in V4.");
    }

    @Test
    void errorHeadingsNameTheirSources() {
        String header = "model,layer,region,raw,error";

        assertThat(createTable(BrainSchemas.SCORES, header).getHeading("error")).isEqualTo("error (splits)");
        assertThat(createTable(BrainSchemas.SUMMARY, header).getHeading("error"))
                .isEqualTo("error (stimuli, seeds)");
    }

    @Test
    void modelsWithDifferentLayersGetADepthProfile() {
        ReportTable scores = createTable(
                BrainSchemas.SCORES, "model,layer,region,raw", "a,x,V4,.1", "a,y,V4,.2", "b,p,V4,.3", "b,q,V4,.4");

        assertThat(ReportContent.of(List.of(scores), List.of()).renderFigures())
                .extracting(Figure::title)
                .containsExactly("Neural predictivity of all models", "Neural predictivity against depth");
    }
}
