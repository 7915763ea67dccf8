package dev.drawbridge.planner;

import dev.drawbridge.Recorder;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the guest has done, numbered, to be printed with a fault. */
final class CallLog {
    private static final int PRINTED_CALLS = 200;

    private record Call(String name, List<Object> arguments) {
        @Override
        public String toString() {
            return arguments.stream()
                    .map(argument -> argument instanceof Long address ? "0x%x".formatted(address) : argument.toString())
                    .collect(Collectors.joining(", ", name + "(", ")"));
        }
    }

    private final List<Call> calls = new ArrayList<>();

    int nextNumber() {
        return calls.size();
    }

    void add(String name, Object... arguments) {
        calls.add(new Call(name, arguments == null ? List.of() : List.of(arguments)));
    }

    Recorder around(Recorder recorder) {
        return (Recorder) Proxy.newProxyInstance(
                Recorder.class.getClassLoader(), new Class<?>[] {Recorder.class}, (proxy, method, arguments) -> {
                    add(method.getName(), arguments);
                    try {
                        return method.invoke(recorder, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                });
    }

    @Override
    public String toString() {
        return IntStream.range(Math.max(0, calls.size() - PRINTED_CALLS), calls.size())
                .mapToObj(number -> "%5d  %s%n".formatted(number, calls.get(number)))
                .collect(Collectors.joining());
    }
}
