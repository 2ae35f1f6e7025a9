package org.ventral.doom.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.ventral.core.TestData;

/** Tables recorded from ViZDoom 1.2.5 with Freedoom 0.12.1. */
final class ViZDoomRecordings {
    private ViZDoomRecordings() {}

    static List<CSVRecord> readBundledTable(String name) {
        try {
            return parseCsv(new GZIPInputStream(ViZDoomRecordings.class.getResourceAsStream(name + ".csv.gz")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A table in the test data directory, beside the recorded frames. */
    static List<CSVRecord> readExternalTable(String name) throws IOException {
        return parseCsv(Files.newInputStream(TestData.getPath("reference/vizdoom/" + name + ".csv")));
    }

    private static List<CSVRecord> parseCsv(InputStream in) throws IOException {
        try (CSVParser parser = CSVParser.parse(
                in, UTF_8, CSVFormat.DEFAULT.builder().setHeader().get())) {
            return parser.getRecords();
        }
    }

    static List<CSVRecord> filterRows(List<CSVRecord> rows, String column, String value) {
        return rows.stream().filter(row -> row.get(column).equals(value)).toList();
    }

    static double getDouble(CSVRecord row, String column) {
        return Double.parseDouble(row.get(column));
    }

    static ActorType getActorType(CSVRecord object) {
        return switch (object.get("name")) {
            case "Cacodemon", "DeadCacodemon" -> ActorType.CACODEMON;
            case "Demon" -> ActorType.DEMON;
            case "MarineChainsawVzd" -> ActorType.MARINE;
            case "DoomImp" -> ActorType.IMP;
            case "DoomImpBall" -> ActorType.FIREBALL;
            case "Rocket" -> ActorType.ROCKET;
            case "RocketSmokeTrail" -> ActorType.SMOKE;
            case "Medikit" -> ActorType.MEDIKIT;
            case "GreenArmor" -> ActorType.ARMOUR;
            case "BulletPuff" -> ActorType.PUFF;
            case "Blood" -> ActorType.BLOOD;
            default -> null;
        };
    }

    static int getAngle(CSVRecord row) {
        return (int) Math.round(getDouble(row, "angle") / 360 * BinaryAngles.FULL_TURN);
    }
}
