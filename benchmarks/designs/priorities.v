// Does a queue that is kept sorted ever offer another word than the largest of an unsorted one?
module priorities #(parameter SLOTS = 6, WIDTH = 6)
    (input clock, pop, input [WIDTH-1:0] word, output found);
  reg [SLOTS*WIDTH-1:0] sorted, unsorted; // 0 is an empty slot
  wire [(SLOTS+1)*WIDTH-1:0] before = {sorted, {WIDTH{1'b1}}};
  wire pushes = !pop && sorted[(SLOTS-1)*WIDTH+:WIDTH] == 0;
  reg [WIDTH-1:0] largest;
  reg is_done;
  integer i;
  always @* begin
    largest = 0;
    for (i = 0; i < SLOTS; i = i + 1)
      if (unsorted[i*WIDTH+:WIDTH] > largest) largest = unsorted[i*WIDTH+:WIDTH];
  end
  always @(posedge clock) begin
    if (pop) sorted <= sorted >> WIDTH;
    is_done = !pop && !pushes;
    for (i = 0; i < SLOTS; i = i + 1) begin
      if (pushes && word > sorted[i*WIDTH+:WIDTH])
        sorted[i*WIDTH+:WIDTH] <= word > before[i*WIDTH+:WIDTH] ? before[i*WIDTH+:WIDTH] : word;
      if (!is_done && unsorted[i*WIDTH+:WIDTH] == (pop ? largest : 0)) begin
        unsorted[i*WIDTH+:WIDTH] <= pop ? 0 : word;
        is_done = 1;
      end
    end
  end
  assign found = sorted[0+:WIDTH] != largest;
endmodule
