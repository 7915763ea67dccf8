package dev.drawbridge.bench.race;

/** A figure over all rounds, and its least and most in any one. */
record Spread(double mean, double least, double most) {

    @Override
    public String toString() {
        return "%,.1f (%,.1f-%,.1f)".formatted(mean, least, most);
    }
}
