package dev.drawbridge.bench.race;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.slf4j.LoggerFactory;

/** A worker's side: answers each line of its input with a line of its output, where drivers may print too. */
final class WorkerMain {
    static final String REPLY_MARK = "drawbridge-reply ";

    record Request(Trial<?> trial, long nanos) implements Serializable {}

    record Failure(String message) implements Serializable {}

    private WorkerMain() {}

    public static void main(String[] args) throws Exception {
        Held held = new Held();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            System.out.println(REPLY_MARK + encode(answer((Request) decode(line), held)));
        }
        held.closeAll();
        System.exit(0);
    }

    private static Serializable answer(Request request, Held held) {
        try {
            return request.trial().run(held, request.nanos());
        } catch (IOException | RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(WorkerMain.class).debug("a trial failed", e);
            return new Failure(e.toString());
        }
    }

    static String encode(Serializable value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    static Object decode(String line) throws IOException, ClassNotFoundException {
        return new ObjectInputStream(
                        new ByteArrayInputStream(Base64.getDecoder().decode(line)))
                .readObject();
    }
}
