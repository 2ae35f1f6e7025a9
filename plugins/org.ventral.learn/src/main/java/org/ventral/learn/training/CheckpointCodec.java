package org.ventral.learn.training;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Lossless serialisation of byte arrays and records in a checkpoint. */
public final class CheckpointCodec {
    private static final Gson GSON =
            new GsonBuilder().serializeSpecialFloatingPointValues().create();

    private CheckpointCodec() {}

    public static void writeBytes(DataOutput out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static byte[] readBytes(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    public static void writeRecord(DataOutput out, Record record) throws IOException {
        writeBytes(out, GSON.toJson(record).getBytes(StandardCharsets.UTF_8));
    }

    public static <R extends Record> R readRecord(DataInput in, Class<R> type) throws IOException {
        return GSON.fromJson(new String(readBytes(in), StandardCharsets.UTF_8), type);
    }

    public static void writeRecords(DataOutput out, List<? extends Record> records) throws IOException {
        out.writeInt(records.size());
        for (Record record : records) {
            writeRecord(out, record);
        }
    }

    public static <R extends Record> List<R> readRecords(DataInput in, Class<R> type) throws IOException {
        List<R> records = new ArrayList<>();
        for (int remainingCount = in.readInt(); remainingCount > 0; remainingCount--) {
            records.add(readRecord(in, type));
        }
        return records;
    }
}
