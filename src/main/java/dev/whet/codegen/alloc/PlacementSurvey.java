package dev.whet.codegen.alloc;

import dev.whet.codegen.Placements;
import dev.whet.ir.Instruction;
import java.util.ArrayList;
import java.util.List;

/// Reads [Placements] off settled webs, before the code is rewritten.
final class PlacementSurvey {
    private PlacementSurvey() {}

    static Placements of(Timeline timeline, List<Web> webs) {
        List<Placements.Step> steps = new ArrayList<>();
        for (int point = 0; point < timeline.length(); point += Timeline.STEP) {
            Instruction instruction = timeline.isLabel(point) ? null : timeline.instructionAt(point);
            steps.add(new Placements.Step(timeline.blockAt(point), instruction));
        }
        List<Placements.Stay> stays = new ArrayList<>();
        for (Web web : webs) {
            for (Variable variable : web.variables) addStays(variable, stays);
        }
        return new Placements(steps, stays);
    }

    private static void addStays(Variable variable, List<Placements.Stay> stays) {
        Segments segments = variable.segments;
        for (int i = 0; i < segments.count(); i++) {
            int start = segments.start(i);
            while (start < segments.end(i)) {
                int end = Math.min(segments.end(i), variable.web.nextChange(start));
                int place = variable.web.placeAt(start);
                stays.add(new Placements.Stay(
                        variable.register, place == Move.NO_PLACE ? Placements.NOWHERE : place, start, end));
                start = end;
            }
        }
    }
}
