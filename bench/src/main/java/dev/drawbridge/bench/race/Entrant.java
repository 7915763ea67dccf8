package dev.drawbridge.bench.race;

import dev.drawbridge.bench.peer.ByBgfx;
import dev.drawbridge.bench.peer.ByDrawbridge;
import dev.drawbridge.bench.peer.ByHand;
import dev.drawbridge.bench.peer.Contestant;
import dev.drawbridge.bench.scene.DrawList;
import java.io.Serializable;

/** Says how to open a contestant. Equal entrants in one worker are one contestant. */
interface Entrant extends Serializable {

    DrawList list();

    Contestant open();

    record Library(DrawList list, long ramBytes, Settings settings) implements Entrant {
        @Override
        public Contestant open() {
            return ByDrawbridge.open(list, ramBytes, settings.options());
        }
    }

    record HandWritten(DrawList list, String device, boolean validate) implements Entrant {
        @Override
        public Contestant open() {
            return ByHand.open(list, device, validate);
        }
    }

    record Bgfx(DrawList list, String device) implements Entrant {
        @Override
        public Contestant open() {
            return ByBgfx.open(list, device);
        }
    }
}
