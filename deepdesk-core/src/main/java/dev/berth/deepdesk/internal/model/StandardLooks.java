package dev.berth.deepdesk.internal.model;

import static dev.berth.deepdesk.internal.model.Look.Style.BAND;
import static dev.berth.deepdesk.internal.model.Look.Style.CONSTANT;
import static dev.berth.deepdesk.internal.model.Look.Style.HEADER;
import static dev.berth.deepdesk.internal.model.Look.Style.INPUT;
import static dev.berth.deepdesk.internal.model.Look.Style.PLAIN;
import static dev.berth.deepdesk.internal.model.Look.Style.TOTAL;

import java.util.List;

/** The fonts, fills, number formats, widths and panes of {@link StandardLayout}. */
final class StandardLooks {
  private static final String DATE = "yyyy-mm-dd";
  private static final String ONE_PLACE = "#,##0.0";
  private static final String WHOLE = "#,##0";

  private StandardLooks() {}

  static Look ofReadme(int lines) {
    return new Look(
        XlsxWriter.README,
        0,
        0,
        0,
        List.of(22, 105),
        List.of(HEADER.on("A1:B1"), TOTAL.on("A2:A" + lines), PLAIN.on("B2:B" + lines)));
  }

  static List<Look> ofModel(int scheduleRows) {
    int last = scheduleRows + 1;
    return List.of(
        new Look(
            StandardLayout.ASSUMPTIONS,
            0,
            0,
            0,
            List.of(42, 14),
            List.of(
                HEADER.on("A1:B1"),
                PLAIN.on("A2:A5"),
                CONSTANT.on("B2", DATE),
                CONSTANT.on("B3:B5"))),
        new Look(
            StandardLayout.TERMINALS,
            0,
            0,
            0,
            List.of(9, 18, 14, 14, 20, 22),
            List.of(HEADER.on("A1:F1"), PLAIN.on("A2:B9"), CONSTANT.on("C2:F9", ONE_PLACE))),
        new Look(
            StandardLayout.SCHEDULE,
            2,
            1,
            0,
            List.of(10, 22, 10, 10, 12, 12, 12, 20, 34, 28, 10, 13),
            List.of(
                HEADER.on("A1:L1"),
                INPUT.on("A2:J" + last),
                INPUT.on("E2:E" + last, DATE),
                INPUT.on("F2:F" + last, WHOLE),
                PLAIN.on("K2:K" + last, ONE_PLACE + ";-" + ONE_PLACE + ";"),
                PLAIN.on("L2:L" + last))),
        new Look(
            StandardLayout.LNG,
            1,
            2,
            0,
            List.of(12),
            List.of(
                BAND.on("A1:Y1"),
                HEADER.on("A2:Y2"),
                TOTAL.on("A3:Y3", WHOLE),
                PLAIN.on("A4:A17", DATE),
                PLAIN.on("B4:Y17", WHOLE + ";-" + WHOLE + ";\\-"))),
        new Look(
            StandardLayout.BALANCE,
            1,
            1,
            32,
            List.of(19, 11, 12, 12, 11, 11, 12, 11, 11, 11, 16, 12, 11),
            List.of(
                HEADER.on("A1:M1"),
                PLAIN.on("A2:A15", DATE),
                CONSTANT.on("B2:D15", ONE_PLACE),
                CONSTANT.on("G2:I15", ONE_PLACE),
                CONSTANT.on("L2:L15", ONE_PLACE),
                PLAIN.on("E2:E15", ONE_PLACE),
                PLAIN.on("M2:M15", ONE_PLACE),
                TOTAL.on("F2:F15", ONE_PLACE),
                TOTAL.on("J2:K15", ONE_PLACE),
                TOTAL.on("A16:M16", ONE_PLACE),
                PLAIN.on("A18:B18"))));
  }
}
