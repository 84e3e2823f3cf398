// Can the fifteen puzzle be brought from its sorted state to GOAL, which has a digit for each place?
module puzzle #(parameter [63:0] GOAL = 0) (input clock, input [1:0] move, output found);
  localparam [63:0] SORTED = 64'hfedcba9876543210;
  reg [63:0] changes, moved;
  reg [3:0] gap;
  wire [63:0] board = changes ^ SORTED;
  wire [3:0] next = move == 0 && gap[1:0] != 0 ? gap - 1 : move == 1 && gap[1:0] != 3 ? gap + 1 :
                    move == 2 && gap[3:2] != 0 ? gap - 4 : move == 3 && gap[3:2] != 3 ? gap + 4 : gap;
  integer i;
  always @*
    for (i = 0; i < 16; i = i + 1)
      moved[4*i+:4] = i == next ? 0 : i == gap ? board[4*next+:4] : board[4*i+:4];
  always @(posedge clock) {changes, gap} <= {moved ^ SORTED, next};
  assign found = board == GOAL;
endmodule
