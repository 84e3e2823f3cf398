// Does a ring buffer ever deliver another word than a shift register?
module fifo #(parameter ORDER = 3, WIDTH = 8)
    (input clock, push, pop, input [WIDTH-1:0] word, output found);
  localparam DEPTH = 1 << ORDER;
  reg [WIDTH-1:0] ring[0:DEPTH-1];
  reg [ORDER-1:0] head, tail;
  reg [DEPTH*WIDTH-1:0] shifter;
  reg [ORDER:0] count;
  wire pushes = push && count < DEPTH, pops = pop && count > 0;
  always @(posedge clock) begin
    if (pushes) begin
      ring[tail] <= word;
      shifter <= {shifter, word};
    end
    tail <= tail + pushes;
    head <= head + pops;
    count <= count + pushes - pops;
  end
  wire [ORDER-1:0] oldest = count - 1;
  assign found = count > 0 && ring[head] != shifter[oldest*WIDTH+:WIDTH];
endmodule
