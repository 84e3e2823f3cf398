// Does a direct-mapped write-back cache ever read another word than a plain memory?
module cache #(parameter TAG = 2, INDEX = 2, WIDTH = 4)
    (input clock, write, input [TAG-1:0] tag, input [INDEX-1:0] index, input [WIDTH-1:0] word,
     output found);
  reg [WIDTH-1:0] plain[0:(1<<TAG+INDEX)-1], backing[0:(1<<TAG+INDEX)-1], lines[0:(1<<INDEX)-1];
  reg [TAG-1:0] tags[0:(1<<INDEX)-1];
  reg [(1<<INDEX)-1:0] is_dirty;
  wire hits = tags[index] == tag;
  wire [WIDTH-1:0] read = hits ? lines[index] : backing[{tag, index}];
  always @(posedge clock) begin
    if (write) plain[{tag, index}] <= word;
    if (!hits && is_dirty[index]) backing[{tags[index], index}] <= lines[index];
    lines[index] <= write ? word : read;
    tags[index] <= tag;
    is_dirty[index] <= write || hits && is_dirty[index];
  end
  assign found = read != plain[{tag, index}];
endmodule
